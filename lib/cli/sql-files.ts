import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { isDescriptionPath } from "../import/sources/kinds.ts";
import { isSqliteFile, isSqlPath, migrationsIn } from "../import/sql/files.ts";
import type { SqlFile } from "../import/sql/types.ts";
import { readBytes, textOf } from "./read-text.ts";

/** The migrations of a folder. Undefined for a file, and for a folder without any. */
export function migrationsAt(folder: string): SqlFile[] | undefined {
  if (!statSync(folder).isDirectory()) return undefined;
  const files = migrationsIn(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .map((path) => path.replaceAll(sep, "/"))
      .filter((path) => isSqlPath(path) && isDescriptionPath(path))
      .map((path) => [path, textOf(readBytes(join(folder, path)), join(folder, path))]),
  );
  return files.length > 0 ? files : undefined;
}

/** Undefined for a file of another kind. */
export function sqliteFileAt(path: string, bytes: Buffer): SqlFile | undefined {
  if (!isSqliteFile(bytes)) return undefined;
  const log = `${realpathSync(path)}-wal`;
  return { path, bytes, wal: existsSync(log) ? readBytes(log) : new Uint8Array() };
}

/** What --schema names: SQL under any name, a SQLite file or a folder of migrations. */
export function schemaFilesAt(path: string): SqlFile[] {
  const migrations = migrationsAt(path);
  if (migrations) return migrations;
  const bytes = readBytes(path);
  return [sqliteFileAt(path, bytes) ?? { path, text: textOf(bytes, path) }];
}
