import JSZip from "jszip";
import { RECORD_FILE } from "../emit/project/record.ts";
import { isZip } from "../import/sources/kinds.ts";
import type { SourceFile } from "../import/sources/sources.ts";
import { unpackZip } from "../import/sources/zip.ts";
import { limits } from "../limits.ts";
import { fail, ok, type Result } from "../result.ts";
import { originsOf, type Reconciled } from "./changes.ts";
import type { Disk } from "./disk.ts";
import { privatePart } from "./private.ts";

type Entry = { bytes: Uint8Array; mode?: number; date?: Date };

/** An owner's zip or folder, in memory. Its `get` takes paths below `root`, the project's folder. */
export type Archive = Disk & { root: string; entries: Map<string, Entry> };

export const NO_RECORD =
  `It has no ${RECORD_FILE}, so edited files cannot be told from generated ones. ` +
  "Choose a generated project's whole folder, or a zip of it with its hidden files.";

const isLink = (mode = 0): boolean => (mode & 0o170000) === 0o120000;

async function entriesOf(files: readonly SourceFile[]): Promise<Result<Map<string, Entry>>> {
  const isWanted = (path: string): boolean => !privatePart(path);
  const wanted = files.filter(({ path }) => isWanted(path));
  if (wanted.reduce((sum, { blob }) => sum + blob.size, 0) > limits.fileBytes) {
    const limit = `${limits.fileBytes / 2 ** 20} MB`;
    return fail(`It is over the size limit of ${limit}. Use the command line, which has none.`);
  }
  const entries = new Map<string, Entry>();
  const bytesOf = async (blob: Blob): Promise<Uint8Array> =>
    new Uint8Array(await blob.arrayBuffer());
  for (const { path, blob } of wanted) entries.set(path, { bytes: await bytesOf(blob) });
  const [only] = entries.values();
  if (files.length !== 1 || !only || !isZip(only.bytes)) return ok(entries);

  const unpacked = await unpackZip(only.bytes, isWanted);
  if (!unpacked.ok) return unpacked;
  entries.clear();
  for (const [path, { content, ...rest }] of unpacked.value) {
    entries.set(path, { bytes: await bytesOf(content), ...rest });
  }
  return ok(entries);
}

/** Reads one zip, or the files of a folder, apart from what is private. */
export async function openArchive(files: readonly SourceFile[]): Promise<Result<Archive>> {
  const read = await entriesOf(files);
  if (!read.ok) return read;
  const entries = read.value;
  const roots = [...entries.keys()]
    .filter((path) => path.split("/").at(-1) === RECORD_FILE)
    .map((path) => path.slice(0, -RECORD_FILE.length))
    .sort((a, b) => a.length - b.length);
  const [root] = roots;
  if (root === undefined) return fail(NO_RECORD);
  const rival = roots.find((other) => !other.startsWith(root));
  if (rival) return fail(`It holds several projects: ${root} and ${rival}. Choose one of them.`);

  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  function get(path: string): string | null | undefined {
    const entry = entries.get(root + path);
    try {
      return entry && (isLink(entry.mode) ? null : decoder.decode(entry.bytes));
    } catch {
      // Other bytes would not survive being moved as text.
      return null;
    }
  }
  return ok({ root, entries, get });
}

/** A zip of the archive after the edits, without its stale build. Other files keep their bytes. */
export function zipArchive(
  { root, entries }: Archive,
  { writes, removals, changes }: Reconciled,
): Promise<Uint8Array> {
  const next = new Map([...entries].filter(([path]) => !path.startsWith(`${root}dist/`)));
  const origins = originsOf(changes);
  for (const path of removals) next.delete(root + path);
  for (const [path, text] of writes) {
    const { mode } = entries.get(root + (origins.get(path) ?? path)) ?? {};
    next.set(root + path, { bytes: new TextEncoder().encode(text), mode });
  }
  const zip = new JSZip();
  for (const [path, { bytes, mode, date }] of next) {
    zip.file(path, bytes, { date, createFolders: false, unixPermissions: mode || 0o100644 });
  }
  return zip.generateAsync({ type: "uint8array", platform: "UNIX", compression: "DEFLATE" });
}
