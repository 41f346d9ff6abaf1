import { downloadZip, saveProjectFile } from "@/lib/store/files.ts";
import { openImport } from "@/lib/store/importing.ts";
import { redo, undo } from "@/lib/store/project.ts";
import { closeDialog, searchOutline, showDialog, useView } from "@/lib/store/view.ts";

export const PICKER_ID = "project-file";

export const pickProjectFile = (): void => document.getElementById(PICKER_ID)?.click();

const isApple = (): boolean => /Mac|iPhone|iPad/.test(navigator.userAgent);

/** How a key with the platform's main modifier is written. */
export function shortcut(key: string, shift = false): string {
  if (isApple()) return `${shift ? "⇧" : ""}⌘${key}`;
  return `Ctrl+${shift ? "Shift+" : ""}${key}`;
}

function actionFor(event: KeyboardEvent): (() => unknown) | undefined {
  const isIn = (selector: string): boolean => Boolean((event.target as Element).closest(selector));
  if (event.altKey) return undefined;
  // On a Mac, Control with a letter moves about in text.
  if (!(isApple() ? event.metaKey : event.ctrlKey)) {
    const isText = isIn("input, textarea, select, [role=dialog], [role=menu]");
    return event.key === "/" && !isText ? searchOutline : undefined;
  }
  const key = (event.shiftKey ? "shift+" : "") + event.key.toLowerCase();
  if (key === "s") return saveProjectFile;
  if (key === "k" && useView.getState().dialog === "palette") return closeDialog;
  // Text in a dialog is not the project's, and the code editor has its own keys and undo history.
  if (isIn("[role=dialog]")) return undefined;
  if (key === "k") return () => showDialog("palette");
  if (isIn(".monaco-editor")) return undefined;
  const actions: Record<string, () => unknown> = {
    z: undo,
    "shift+z": redo,
    y: redo,
    o: pickProjectFile,
    i: openImport,
    d: downloadZip,
  };
  return actions[key];
}

export function handleShortcut(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
