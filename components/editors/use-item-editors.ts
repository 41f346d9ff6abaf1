import { loadLate } from "../ui/load-late.ts";

/** The first screen shows the server's editor, so the others load after it. */
export const useItemEditors = loadLate(
  "The editors",
  async () => (await import("./item-editors.ts")).itemEditors,
);
