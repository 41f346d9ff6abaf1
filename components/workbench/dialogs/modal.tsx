import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { closeDialog } from "@/lib/store/view.ts";
import { IconButton } from "../../ui/icon-button.tsx";

/** A menu's item is gone by the time its dialog closes, so the menu's button stands for it. */
export function findOpener(): Element | null {
  const menu = document.activeElement?.closest("[role=menu]");
  const button = menu && document.getElementById(menu.getAttribute("aria-labelledby") ?? "");
  return button ?? document.activeElement;
}

export function Overlay({ children }: { children: ReactNode }): ReactNode {
  const [opener] = useState(findOpener);
  function returnFocus(event: Event): void {
    event.preventDefault();
    // Unless what was chosen has put the focus somewhere.
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  }
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Overlay className="fixed inset-0 z-50 bg-[#0a0a10]/55" />
      <Dialog.Content
        className="fixed inset-x-3 top-3 z-50 mx-auto flex max-h-[calc(100dvh-1.5rem)] max-w-xl flex-col overflow-hidden rounded-xl border border-edge bg-page shadow-2xl outline-none sm:top-[12dvh] sm:max-h-[76dvh]"
        onCloseAutoFocus={returnFocus}
        // A notice's Undo belongs to what was done in here.
        onInteractOutside={(event) =>
          (event.target as Element).closest("[aria-live]") && event.preventDefault()
        }
      >
        {children}
      </Dialog.Content>
    </Dialog.Root>
  );
}

type Props = { title: string; description: string; children: ReactNode };

export function Modal({ title, description, children }: Props): ReactNode {
  return (
    <Overlay>
      <div className="shrink-0 border-b py-3 pr-12 pl-4">
        <Dialog.Title className="text-[0.875rem] font-semibold">{title}</Dialog.Title>
        <Dialog.Description className="text-xs text-muted">{description}</Dialog.Description>
      </div>
      <div className="space-y-3 overflow-y-auto p-4">{children}</div>
      {/* Last, so that the focus starts on the dialog's own first control. */}
      <IconButton icon={X} label="Close" className="absolute top-3 right-2" onClick={closeDialog} />
    </Overlay>
  );
}
