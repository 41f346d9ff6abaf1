import { create } from "zustand";
import { undo, useProject } from "./project.ts";

export type Notice = {
  message: string;
  /** A failure stays until it is dismissed. */
  failure?: boolean;
  /** So does news that must not be missed. */
  stays?: boolean;
  action?: { label: string; run: () => void };
};

export const useNotice = create<{ notice?: Notice }>(() => ({}));

const SHOWN_MS = 7000;

export function dismiss(notice: Notice): void {
  if (useNotice.getState().notice === notice) useNotice.setState({ notice: undefined });
}

export function notify(notice: Notice): void {
  useNotice.setState({ notice });
  if (!notice.failure && !notice.stays) setTimeout(() => dismiss(notice), SHOWN_MS);
}

export function reportFailure(what: string, cause: unknown): void {
  const reason = cause instanceof Error ? cause.message : String(cause);
  notify({ message: `${what}: ${reason}`, failure: true });
}

/** Call it right after an edit. The offer ends with the next one, which Undo would take back instead. */
export function offerUndo(message: string): void {
  const notice = { message, action: { label: "Undo", run: undo } };
  notify(notice);
  const stop = useProject.subscribe(({ project }, previous) => {
    if (project === previous.project) return;
    dismiss(notice);
    stop();
  });
}
