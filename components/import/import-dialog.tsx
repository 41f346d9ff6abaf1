import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { cancelWork, closeImport, useImport } from "@/lib/store/importing.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { Choices } from "./choices.tsx";
import { Start } from "./start.tsx";

export default function ImportDialog(): ReactNode {
  const found = useImport((state) => state.found);
  const isBusy = useImport(({ progress }) => progress !== undefined);
  const [opener] = useState(() => document.activeElement);
  const { title, label, operations } = found?.summary ?? {};
  return (
    <Dialog.Root open onOpenChange={closeImport}>
      <Dialog.Overlay className="fixed inset-0 z-50 bg-[#0a0a10]/55" />
      <Dialog.Content
        className={`fixed inset-0 z-50 m-auto flex flex-col overflow-hidden border-edge bg-page shadow-2xl outline-none sm:max-h-[calc(100dvh-3rem)] sm:w-[calc(100vw-3rem)] sm:rounded-xl sm:border ${found ? "max-w-6xl sm:h-200" : "max-w-xl sm:h-fit"}`}
        // Dozens of ticks must not be lost to a stray click.
        onInteractOutside={(event) => (found || isBusy) && event.preventDefault()}
        onOpenAutoFocus={(event) => event.preventDefault()}
        onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
      >
        <div className="flex shrink-0 items-start gap-2 border-b py-3 pr-2 pl-4">
          <div className="min-w-0 grow">
            <Dialog.Title className="truncate text-[0.875rem] font-semibold">
              Import {title || "an API"}
            </Dialog.Title>
            <Dialog.Description className="text-xs text-muted">
              {operations
                ? `${label} · ${operations.length.toLocaleString("en")} to choose from`
                : "Each operation becomes a tool. Nothing leaves your browser."}
            </Dialog.Description>
          </div>
          <IconButton icon={X} label="Close" onClick={closeImport} />
        </div>
        <div className="relative flex min-h-0 grow flex-col">
          <div inert={isBusy} className="flex min-h-0 grow flex-col">
            {found ? <Choices found={found} /> : <Start />}
          </div>
          {isBusy && <Progress />}
        </div>
      </Dialog.Content>
    </Dialog.Root>
  );
}

const focus = (element: HTMLElement | null): void => element?.focus();

function Progress(): ReactNode {
  const { step, done } = useImport(({ progress }) => progress) ?? {};
  return (
    <div className="absolute inset-0 flex flex-col items-center justify-center gap-4 bg-page px-6">
      <output className="max-w-full truncate font-medium">{step}…</output>
      <progress aria-label="Import" value={done} className="h-1.5 w-64 accent-accent" />
      <button ref={focus} type="button" className="button" onClick={cancelWork}>
        Cancel
      </button>
    </div>
  );
}
