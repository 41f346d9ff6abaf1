import type { Database, DatabaseEngine } from "../../project/types.ts";
import type { Schema } from "../../schema/types.ts";
import type { SqliteFile } from "../../sql/engines/sqlite/file.ts";
import type { Note, SchemaVersion } from "../types.ts";

export type SqlFile = { path: string } & ({ text: string } | SqliteFile);

export type SqlInput = {
  /** Schemas, migrations, named queries and SQLite files, in the order in which they apply. */
  files: SqlFile[];
  engine?: DatabaseEngine;
  /** Whether to give the rows that come with the schema. */
  withRows?: boolean;
  /** The databases of the open project, each with its queries, which a changed schema may break. */
  known?: (Pick<Database, "id" | "engine" | "schema"> & { queries: string[] })[];
};

/** A tool before the engine has seen its query. */
export type Draft = {
  /** LIST, GET, INSERT, UPDATE or DELETE with a table as the path, or QUERY with its name. */
  method: string;
  path: string;
  /** The words of its name. */
  action: string;
  description: string;
  sql: string;
  selected: boolean;
  maxRows?: number;
  /** What the engine cannot tell of an input, by its name. */
  inputs?: [string, Partial<Schema> & { optional?: boolean }][];
};

/** Plain data, which the engine's worker can post. */
export type SqlDescription = SchemaVersion & {
  engine: DatabaseEngine;
  /** What the files call the database, or empty. */
  title: string;
  rows: string;
  tableCount: number;
  drafts: Draft[];
  /** The schema's statements that cannot load, and then all else that was left out. */
  skipped: Note[];
  notes: Note[];
};
