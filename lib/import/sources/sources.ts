import { limits } from "../../limits.ts";
import { PROJECT_FILE } from "../../project/choices.ts";
import { FILE_TOO_LARGE, isProjectText, readProject } from "../../project/load/load.ts";
import type { DatabaseEngine, Project } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import { entriesOf, readFolder } from "./folder.ts";
import { readAddress } from "./from-address.ts";
import { isDescriptionPath, isZip } from "./kinds.ts";
import { readImport } from "../read.ts";
import { isSql, migrationsIn, sqliteFileIn } from "../sql/files.ts";
import type { SqlFile } from "../sql/types.ts";
import { decodeFiles } from "./text.ts";
import type { Import } from "../types.ts";
import { readZip } from "./zip.ts";

export type SourceFile = { path: string; blob: Blob };

/** Pasted text, an address to fetch, or files. `entry` chooses among several descriptions. */
export type Source = (
  { text: string } | { address: string } | { files: SourceFile[]; entry?: string }
) & {
  /** For SQL that does not say. */
  engine?: DatabaseEngine;
};

/** SQL is handed back, since only an engine can read it. */
export type Opened =
  { project: Project } | { sql: SqlFile[] } | { description: Import; entries: string[] };

/** Reads what a person has dropped, picked or pasted: a project, or something to import. */
export async function openSource(
  source: Source,
  report: (step: string) => void,
): Promise<Result<Opened>> {
  if ("text" in source) {
    const { text } = source;
    if (isSql(text)) return ok({ sql: [{ path: "", text }] });
    return isProjectText(text) ? asProject(text) : asDescription(readImport({ text }), []);
  }
  if ("address" in source) return asDescription(await readAddress(source.address), []);
  const database = await sqliteFileIn(source.files);
  if (database) return database.ok ? ok({ sql: [database.value] }) : database;
  const texts = await textsOf(source.files, report);
  if (!texts.ok) return texts;
  const files = texts.value;
  const [[path, text] = ["", ""]] = files;
  if (source.files.length === 1 && files.size === 1 && isSql(text, path))
    return ok({ sql: [{ path, text }] });
  const entries = entriesOf(files);
  const depth = (path?: string): number => path?.split("/").length ?? Infinity;
  const [saved] = [...files]
    .filter(([path]) => files.size === 1 || path.split("/").at(-1) === PROJECT_FILE)
    .filter(([path, text]) => depth(path) <= depth(entries[0]) && isProjectText(text))
    .sort(([a], [b]) => depth(a) - depth(b));
  if (saved) return asProject(saved[1], `${saved[0]}: `);
  const sql = entries.length > 0 ? [] : migrationsIn(files);
  if (sql.length > 0) return ok({ sql });
  report("Finding the operations");
  const entry = source.entry ?? entries[0];
  return asDescription(readFolder(files, files.size > 1 ? entry : undefined), entries);
}

function asProject(text: string, place = ""): Result<Opened> {
  const loaded = readProject(text);
  return loaded.ok ? ok({ project: loaded.value }) : fail(place + loaded.message);
}

function asDescription(read: Result<Import>, entries: string[]): Result<Opened> {
  return read.ok ? ok({ description: read.value, entries }) : read;
}

async function textsOf(
  all: SourceFile[],
  report: (step: string) => void,
): Promise<Result<Map<string, string>>> {
  const only = all.length === 1 ? all[0] : undefined;
  const files = only ? all : all.filter(({ path }) => isDescriptionPath(path));
  if (files.reduce((sum, { blob }) => sum + blob.size, 0) > limits.fileBytes) {
    const together = `Together the files are over the size limit of ${limits.fileBytes / 2 ** 20} MB.`;
    return fail(only ? `${only.path}: ${FILE_TOO_LARGE}` : together);
  }
  const bytes = only && new Uint8Array(await only.blob.arrayBuffer());
  if (!bytes || !isZip(bytes)) return decodeFiles(files);
  report("Unpacking");
  return readZip(bytes);
}
