import { fail, ok, type Result } from "../result.ts";

/** It keeps a byte-order mark, so that a project file's text can be compared with the one on disk. */
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array, name: string): Result<string> {
  try {
    return ok(utf8.decode(bytes));
  } catch {
    return fail(`${name} is not UTF-8 text. Give plain text, saved as UTF-8.`);
  }
}
