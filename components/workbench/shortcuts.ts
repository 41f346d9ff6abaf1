import { saveProjectFile } from "@/lib/store/files.ts";
import { redo, undo } from "@/lib/store/project.ts";

/** How a key with the platform's main modifier is written. */
export function shortcut(key: string, shift = false): string {
  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) return `${shift ? "⇧" : ""}⌘${key}`;
  return `Ctrl+${shift ? "Shift+" : ""}${key}`;
}

export function handleShortcut(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // Text in these is not the project's, or has an undo history of its own.
  const undoesItself = (event.target as Element).closest(".monaco-editor, [role=dialog]");
  const actions: Record<string, () => unknown> = {
    s: saveProjectFile,
    ...(!undoesItself && { z: event.shiftKey ? redo : undo, y: redo }),
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
