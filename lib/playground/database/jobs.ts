// What the engines' sandbox does for the page. It holds copies of databases, each under a number.
import { describeSql } from "../../import/sql/describe.ts";
import type { Outcome, Statement } from "../../runtime/sql/driver.ts";
import { scriptOfFile, type SqliteFile } from "../../sql/engines/sqlite/file.ts";
import type { Table } from "../../sql/engines/types.ts";
import { withRowsApart } from "../../sql/hidden-rows.ts";
import { inferQuery } from "../../sql/infer/infer.ts";
import { openCopy, type Opened, type Source } from "../../sql/open.ts";
import { offeredRows, withRow } from "../../sql/ticked-rows.ts";

export type Loaded = Pick<Opened, "skipped"> & { tables: Table[] };

/** An error's own fields are lost on the way, and the server reads these. */
export type Ran =
  | { outcomes: Outcome[] }
  | { refusal: Record<"message" | "code" | "severity" | "detail" | "hint", string | undefined> };

type On<Rest = unknown> = { id: number } & Rest;

const copies = new Map<number, Opened>();
const copyOf = (id: number): Opened => copies.get(id) as Opened;

const now = Date.now;

export const jobs = {
  async open({ id, source }: On<{ source: Source }>): Promise<Loaded> {
    const copy = await openCopy(source);
    copies.set(id, copy);
    return { skipped: copy.skipped, tables: await copy.instance.tables() };
  },

  async close({ id }: On): Promise<void> {
    await copies.get(id)?.instance.driver.close();
    copies.delete(id);
  },

  async run({
    id,
    statements,
    msAhead,
  }: On<{ statements: Statement[]; msAhead: number }>): Promise<Ran> {
    const { signal } = new AbortController();
    const connection = await copyOf(id).instance.driver.connect(signal);
    // Both engines read the time from here.
    Date.now = () => now() + msAhead;
    try {
      return { outcomes: await connection.run(statements, signal) };
    } catch (thrown) {
      const { message, code, severity, detail, hint } = thrown as Record<string, string>;
      return { refusal: { message, code, severity, detail, hint } };
    } finally {
      Date.now = now;
      connection.release();
    }
  },

  infer: ({ id, sql }: On<{ sql: string }>) => inferQuery(sql, copyOf(id)),
  offeredRows: ({ id, table }: On<{ table: Table }>) => offeredRows(copyOf(id), table),
  withRow: ({ id, ...tick }: On<Parameters<typeof withRow>[1]>) => withRow(copyOf(id), tick),
  describeSql,
  scriptOfFile: (file: SqliteFile) => scriptOfFile(file, true),
  withRowsApart: ({ schema, engine }: Source) => withRowsApart([schema], engine),
};

export type Jobs = typeof jobs;
