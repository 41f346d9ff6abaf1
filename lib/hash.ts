import { sha256Of } from "./sha256.ts";

/** Line endings and a byte-order mark do not count: Windows changes them without anyone editing. */
export function hashText(text: string): string {
  return sha256Of(text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")).slice(0, 24);
}
