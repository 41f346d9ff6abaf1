import { withoutByteOrderMark } from "../../project/load/parse-json.ts";
import { fail, ok, type Result } from "../../result.ts";
import { isEntry } from "./kinds.ts";

/** It keeps a byte-order mark, so that a project file's text can be compared with the one on disk. */
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeText(bytes: Uint8Array, name: string): Result<string> {
  try {
    return ok(utf8.decode(bytes));
  } catch {
    return fail(`${name} is not UTF-8 text. Give plain text, saved as UTF-8.`);
  }
}

/** The text of each file. SQL and GraphQL beside an API's description go unused, so they may be in any encoding. */
export async function decodeFiles(
  files: { path: string; blob: Blob }[],
): Promise<Result<Map<string, string>>> {
  const texts = new Map<string, string>();
  let refusal: Result<never> | undefined;
  for (const { path, blob } of files) {
    const text = decodeText(new Uint8Array(await blob.arrayBuffer()), path);
    if (text.ok) texts.set(path, withoutByteOrderMark(text.value));
    else if (/\.(json|ya?ml)$/i.test(path)) return text;
    else refusal ??= text;
  }
  return refusal && ![...texts.values()].some(isEntry) ? refusal : ok(texts);
}
