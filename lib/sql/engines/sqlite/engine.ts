import initialise, { type Database, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { once } from "../../../memo.ts";
import { quoted } from "../../scan.ts";
import type { Statement } from "../../statements.ts";
import type { Engine, Fault, Instance, Prepared, Table } from "../types.ts";
import { readTables, typeNamed } from "./catalog.ts";
import { wasmDriver } from "./driver.ts";

export const loadSqlite = once(() => initialise());

function faultOf(thrown: unknown, db: Database, sqlite3: Sqlite3Static, text: string): Fault {
  if (!(thrown instanceof sqlite3.SQLite3Error)) throw thrown;
  // SQLite counts bytes.
  const bytes: number = sqlite3.capi.sqlite3_error_offset(db);
  const before = new TextDecoder().decode(new TextEncoder().encode(text).slice(0, bytes));
  return { message: sqlite3.capi.sqlite3_errmsg(db), ...(bytes >= 0 && { offset: before.length }) };
}

function prepare(db: Database, { capi }: Sqlite3Static, tables: Table[], text: string): Prepared {
  const statement = db.prepare(text);
  const columns = Array.from({ length: statement.columnCount }, (_, at) => {
    const [from, name] = [
      capi.sqlite3_column_table_name(statement, at),
      capi.sqlite3_column_origin_name(statement, at),
    ];
    const table = tables.find((each) => each.name === from);
    const column = table?.columns.find((each) => each.name === name);
    return { name: statement.getColumnName(at), origin: table && column && { table, column } };
  });
  const readOnly = capi.sqlite3_stmt_readonly(statement) !== 0;
  statement.finalize();
  return { parameters: [], columns, readOnly };
}

async function open(): Promise<Instance> {
  const sqlite3 = await loadSqlite();
  const db = new sqlite3.oo1.DB(":memory:");
  // Older schemas have "text" for 'text'.
  sqlite3.capi.sqlite3_db_config(db, sqlite3.capi.SQLITE_DBCONFIG_DQS_DDL, 1, 0);
  const tables = once(() => readTables(db, sqlite3));
  return {
    async load(schema, rows) {
      const faults = new Map<Statement, Fault>();
      db.exec("PRAGMA foreign_keys = off");
      for (const statement of [...schema, ...rows]) {
        try {
          db.exec(statement.text);
        } catch (thrown) {
          faults.set(statement, faultOf(thrown, db, sqlite3, statement.text));
        }
      }
      db.exec("PRAGMA foreign_keys = on");
      return faults;
    },
    tables: async () => tables(),
    async prepare(text) {
      const known = tables();
      try {
        return prepare(db, sqlite3, known, text);
      } catch (thrown) {
        return faultOf(thrown, db, sqlite3, text);
      }
    },
    driver: wasmDriver(db, sqlite3),
  };
}

export const sqlite: Engine = {
  open,
  literalOf: (reference) => `quote(${reference})`,
  columnsOf: (_reference, name) =>
    `SELECT trim(format('"%w" %s', name, type)) FROM pragma_table_info(${quoted(name)})`,
  overriding: "",
  afterKeys: () => [],
  typeNamed,
};
