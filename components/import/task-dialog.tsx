import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { dismiss, useNotice } from "@/lib/store/notice.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { findOpener } from "../workbench/dialogs/modal.tsx";

type Props = {
  title: string;
  description: string;
  isWide: boolean;
  /** Covers the content while there is work under way. */
  progress: ReactNode;
  close: () => void;
  children: ReactNode;
};

/** A dialog that starts small, to take files, and widens to show what is in them. */
export function TaskDialog(props: Props): ReactNode {
  const { title, description, isWide, progress, close, children } = props;
  const [opener] = useState(findOpener);
  useEffect(() => {
    // It would cover the dialog's main button.
    const { notice } = useNotice.getState();
    if (notice && !notice.failure) dismiss(notice);
  }, []);
  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Overlay className="fixed inset-0 z-50 bg-[#0a0a10]/55" />
      <Dialog.Content
        className={`fixed inset-0 z-50 m-auto flex flex-col overflow-hidden border-edge bg-page shadow-2xl outline-none sm:max-h-[calc(100dvh-3rem)] sm:w-[calc(100vw-3rem)] sm:rounded-xl sm:border ${isWide ? "max-w-6xl sm:h-200" : "max-w-xl sm:h-fit"}`}
        // Dozens of ticks must not be lost to a stray click.
        onInteractOutside={(event) => (isWide || progress) && event.preventDefault()}
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
      >
        <div className="flex shrink-0 items-start gap-2 border-b py-3 pr-2 pl-4">
          <div className="min-w-0 grow">
            <Dialog.Title className="truncate text-[0.875rem] font-semibold">{title}</Dialog.Title>
            <Dialog.Description className="text-xs text-muted">{description}</Dialog.Description>
          </div>
          <IconButton icon={X} label="Close" onClick={close} />
        </div>
        <div className="relative flex min-h-0 grow flex-col">
          <div inert={Boolean(progress)} className="flex min-h-0 grow flex-col">
            {children}
          </div>
          {progress}
        </div>
      </Dialog.Content>
    </Dialog.Root>
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();

type ProgressProps = { label: string; step: string; done?: number; cancel: () => void };

export function Progress({ label, step, done, cancel }: ProgressProps): ReactNode {
  return (
    <div className="absolute inset-0 z-50 flex flex-col items-center justify-center gap-4 bg-page px-6">
      <output className="max-w-full truncate font-medium">{step}…</output>
      <progress aria-label={label} value={done} className="h-1.5 w-64 accent-accent" />
      <button ref={focus} type="button" className="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
