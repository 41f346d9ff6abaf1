// Apart from the importer, so that a file can be sorted without loading it.

import { compareText } from "../../compare-text.ts";
import { limits } from "../../limits.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import { fail, ok, type Result } from "../../result.ts";
import type { SqliteFile } from "../../sql/engines/sqlite/file.ts";

export const WHICH_ENGINE = "The text does not say whether it is for PostgreSQL or SQLite.";
export const NEEDS_SCHEMA = "These queries need the schema of their database.";

const SQLITE_HEADER = "SQLite format 3\0";

export const isSqliteFile = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, SQLITE_HEADER.length)) === SQLITE_HEADER;

/** The SQLite file that a person has picked, alone or with the files that SQLite keeps beside it. */
export async function sqliteFileIn(
  files: { path: string; blob: Blob }[],
): Promise<Result<SqliteFile & { path: string }> | undefined> {
  const bytesOf = async (blob: Blob): Promise<Uint8Array> =>
    new Uint8Array(await blob.arrayBuffer());
  const [file, other] = files.filter(({ path }) => !/-(wal|shm)$/.test(path));
  if (!file || other || !isSqliteFile(await bytesOf(file.blob.slice(0, SQLITE_HEADER.length))))
    return undefined;
  const { path, blob } = file;
  const wal = files.find((each) => each.path === `${path}-wal`)?.blob;
  if (Math.max(blob.size, wal?.size ?? 0) > limits.fileBytes)
    return fail(`${path}: ${FILE_TOO_LARGE} Give its schema alone.`);
  return ok({ path, bytes: await bytesOf(blob), wal: wal && (await bytesOf(wal)) });
}

/** A page cannot look beside a file. Byte 18 is 2 in a database that keeps a write-ahead log. */
export const mayLackLog = ({ bytes, wal }: SqliteFile): boolean => bytes[18] === 2 && !wal;

export const LOG_ADVICE =
  "This database keeps its latest changes in a file that ends in -wal. If there is one beside it, give both.";

export const isSqlPath = (path: string): boolean => /\.(sql|ddl)$/i.test(path);

const SQL_LINE = /^\uFEFF?[ \t]*(create +(\w+ +){0,3}table\b|-- *name *:)/im;
const ANOTHER_KIND = /^\s*(\{|\[|(\$ *)?curl\b)|(^|\n)["']?(openapi|swagger)["']?\s*:/;

/** A file under another name than .sql shows within so many characters that it is SQL. */
const TELLING = 100_000;

export function isSql(text: string, path = ""): boolean {
  const start = text.slice(0, TELLING);
  return isSqlPath(path) || (!ANOTHER_KIND.test(start) && SQL_LINE.test(start));
}

const UNDOES = /(^|[/._-])(down|undo|rollback)\.sql$|(^|\/)U\d[\d._]*__[^/]*$/i;

/** The SQL files of a folder as migrations apply: V2 before V10, and none that undoes another. */
export function migrationsIn(
  files: Iterable<[path: string, text: string]>,
): { path: string; text: string }[] {
  const sortable = (path: string): string =>
    path.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return [...files]
    .filter(([path]) => isSqlPath(path) && !UNDOES.test(path))
    .sort(([a], [b]) => compareText(sortable(a), sortable(b)))
    .map(([path, text]) => ({ path, text }));
}
