import { limits } from "../../../limits.ts";
import { fail, ok, type Result } from "../../../result.ts";
import { readTables } from "./catalog.ts";
import { loadSqlite } from "./engine.ts";

const DEFINITIONS = `
  SELECT sql || ';' FROM sqlite_schema
  WHERE sql IS NOT NULL AND tbl_name NOT GLOB 'sqlite_*'
    AND tbl_name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
  ORDER BY rowid`;

/** `wal` is the file beside it that holds its latest changes. It is undefined where nobody could look. */
export type SqliteFile = { bytes: Uint8Array; wal?: Uint8Array };

/** In the engine's own memory. Each file overwrites the last. */
const PATH = "/given.db";

/** A database's file as a script: its schema, and if they are wanted, the first rows of each table. */
export async function scriptOfFile(file: SqliteFile, withRows: boolean): Promise<Result<string>> {
  const sqlite3 = await loadSqlite();
  const { capi } = sqlite3;
  // It refuses Node's Buffer.
  capi.sqlite3_js_posix_create_file(PATH, new Uint8Array(file.bytes));
  capi.sqlite3_js_posix_create_file(`${PATH}-wal`, new Uint8Array(file.wal ?? []));
  const db = new sqlite3.oo1.DB(PATH);
  try {
    // Otherwise a write-ahead log needs shared memory, which this build lacks.
    db.exec("PRAGMA locking_mode = EXCLUSIVE");
    const schema = db.selectValues(DEFINITIONS) as string[];
    const tables = withRows ? readTables(db, sqlite3).filter(({ isView }) => !isView) : [];
    const rows = tables.flatMap(({ reference, columns }) => {
      const names = columns.flatMap((each) => (each.filled === "computed" ? [] : each.reference));
      const literals = names.map((name) => `quote(${name})`).join(" || ', ' || ");
      const values = db.selectValues(
        `SELECT '(' || ${literals} || ')' FROM ${reference} LIMIT ${limits.tableRows}`,
      ) as string[];
      if (values.length === 0) return [];
      return `INSERT INTO ${reference} (${names.join(", ")}) VALUES\n${values.join(",\n")};`;
    });
    return ok([...schema, ...rows].join("\n"));
  } catch (thrown) {
    if (!(thrown instanceof sqlite3.SQLite3Error)) throw thrown;
    return fail(`SQLite cannot read this file: ${capi.sqlite3_errmsg(db)}.`);
  } finally {
    db.close();
  }
}
