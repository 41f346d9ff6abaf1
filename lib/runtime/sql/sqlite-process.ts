// One connection to SQLite, in a process of its own. A query holds its thread until it is done, and
// only a process can be ended in the middle of one.
import { Worker } from "node:worker_threads";
import type { Database } from "libsql";
import type { Outcome, Raw, Statement } from "./driver.ts";
import { MAX_BYTES, TOO_LARGE } from "./limits.ts";
import { outline } from "./sqlite-statement.ts";
import { withWholeText } from "./sqlite-text.ts";

export type Answer = { outcomes: Outcome[] } | { message: string; code?: string };

/** Where this module is, in the source or in the build. */
export const url = import.meta.url;
export const MARK = "--sqlite-connection";

const sizeOf = (row: Raw[]): number =>
  row.reduce((sum: number, value) => sum + ((value as string | null)?.length ?? 8), 0);

function run(database: Database, asked: Statement): Outcome {
  const { text, values = [], maxRows, keepRows } = asked;
  const statement = database.prepare(text);
  const columns = statement.columns().map(({ name }) => ({ name }));
  if (columns.length === 0) return { columns, rows: [], changed: statement.run(values).changes };
  const rows: Raw[][] = [];
  const names = columns.map(({ name }) => name);
  const whole = withWholeText(database, asked, names);
  const found = (whole?.statement ?? statement).raw().iterate(values) as IterableIterator<Raw[]>;
  let [count, size] = [0, 0];
  for (const given of found) {
    const row = whole ? given.map(whole.read) : given;
    count++;
    if (rows.length !== keepRows) rows.push(row);
    if (maxRows && (rows.length === maxRows || (size += sizeOf(row)) > MAX_BYTES)) {
      abandon(database, found);
      break;
    }
  }
  // An EXPLAIN keeps its lock even at its end. Only `get` resets a statement.
  if (/^\s*EXPLAIN\b/i.test(outline(text))) statement.get(values);
  if (size > MAX_BYTES) throw new Error(TOO_LARGE);
  return { columns, rows, changed: count };
}

/** A statement that is left half read keeps its lock, until it runs into an interruption. */
function abandon(database: Database, rows: Iterator<unknown>): void {
  (database as Database & { interrupt(): void }).interrupt();
  try {
    while (!rows.next().done);
  } catch {
    // That is the interruption.
  }
}

async function serve(path: string): Promise<void> {
  const opening = import("libsql").then(({ default: Sqlite }) =>
    new Sqlite(path, { timeout: 5_000 }).defaultSafeIntegers(),
  );
  const answer = async (statements: Statement[]): Promise<Answer> => {
    try {
      const database = await opening;
      return { outcomes: statements.map((statement) => run(database, statement)) };
    } catch (error) {
      const { message, code } = error as Error & { code?: string };
      return { message, code };
    }
  };
  process.on("message", async (statements: Statement[]) =>
    process.send?.(await answer(statements)),
  );
  // The first statement reports it.
  await opening.catch(() => {});
}

/** A server that is killed cannot end its connections, and a busy thread would not notice. */
function endWith(server: number): void {
  setInterval(() => process.ppid !== server && process.kill(process.pid, "SIGKILL"), 1000);
}

const [, , mark, path = "", server] = process.argv;
if (mark === MARK) {
  void serve(path);
  // From its text, because on Node 20 a thread cannot load this file while it is TypeScript.
  new Worker(`(${String(endWith)})(${Number(server)})`, { eval: true, execArgv: [] }).unref();
}
