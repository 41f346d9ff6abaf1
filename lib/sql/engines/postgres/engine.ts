import { messages, PGlite, protocol } from "@electric-sql/pglite";
import { engineFacts } from "../../../behaviours/sql/engines.ts";
import { once } from "../../../memo.ts";
import { pgliteDriver } from "../../../runtime/project/test/pglite-driver.ts";
import { Code } from "../../code.ts";
import { quoted } from "../../scan.ts";
import type { Statement } from "../../statements.ts";
import type { Engine, Fault, Instance, Prepared } from "../types.ts";
import { type Catalog, readCatalog } from "./catalog.ts";
import { extensionsFor } from "./extensions.ts";

/** To start from a copy of an empty database takes a quarter of the time that making one does. */
let empty: Blob | undefined;

/** PGlite breaks down at a program that it does not know, as in COPY … PROGRAM. */
class WithoutPrograms extends PGlite {
  override handleExternalCmd(command: string, mode: string): number {
    // A null pointer, which PostgreSQL reports as the statement's error.
    return command.startsWith("locale -a") && mode === "r"
      ? super.handleExternalCmd(command, mode)
      : 0;
  }
}

async function start(schema: string): Promise<PGlite> {
  const db = new WithoutPrograms({ loadDataDir: empty, extensions: extensionsFor(schema) });
  await db.waitReady;
  empty ??= await db.dumpDataDir("none");
  return db;
}

function faultOf(thrown: unknown, text: string): Fault {
  if (!(thrown instanceof messages.DatabaseError)) throw thrown;
  const { message, hint, position } = thrown;
  // PostgreSQL counts characters, from 1.
  const before = position && Array.from(text).slice(0, Number(position) - 1);
  return {
    message: hint ? `${message}. ${hint}` : message,
    ...(before && { offset: before.join("").length }),
  };
}

const WRITES = new Set(["INSERT", "UPDATE", "DELETE", "MERGE", "INTO"]);
const READS = new Set(["SELECT", "WITH", "VALUES", "TABLE", "SHOW", "EXPLAIN", "("]);

function onlyReads(text: string, { volatile }: Catalog): boolean {
  const code = new Code(text, "postgres");
  const writesAt = (at: number): boolean =>
    (WRITES.has(code.word(at)) && !code.is(at - 1, ".", "AS")) ||
    (code.is(at, "SHARE") && code.is(at - 1, "FOR", "KEY")) ||
    (code.is(at + 1, "(") &&
      (code.is(at, "NEXTVAL", "SETVAL") || volatile.has(code.name(at) ?? "")));
  return READS.has(code.word(0)) && !code.places.some(writesAt);
}

async function prepare(db: PGlite, catalog: Catalog, text: string): Promise<Prepared> {
  const { parse, describe, sync } = protocol.serialize;
  const request = [...parse({ text }), ...describe({ type: "S" }), ...sync()];
  const answer = await db.runExclusive(() => db.execProtocol(Uint8Array.from(request)));
  const parameters = answer.messages.find(
    (each) => each instanceof messages.ParameterDescriptionMessage,
  );
  const row = answer.messages.find((each) => each instanceof messages.RowDescriptionMessage);
  return {
    parameters: parameters?.dataTypeIDs.map((id) => catalog.typeOf(id)) ?? [],
    columns: (row?.fields ?? []).map(({ name, dataTypeID, tableID, columnID }) => ({
      name,
      typed: catalog.typeOf(dataTypeID),
      origin: catalog.originOf(tableID, columnID),
    })),
    readOnly: onlyReads(text, catalog),
  };
}

async function open(schema: string): Promise<Instance> {
  const db = await start(schema);
  const catalog = once(() => readCatalog(db));
  const faults = new Map<Statement, Fault>();

  async function runAll(statements: Statement[]): Promise<void> {
    for (const statement of statements) {
      const { text, rows } = statement;
      const running =
        rows === undefined
          ? db.exec(text)
          : db.exec(text.replace(/\bFROM\s+stdin\b/i, "FROM '/dev/blob'"), {
              blob: new Blob([rows]),
            });
      await running.catch((thrown) => faults.set(statement, faultOf(thrown, text)));
    }
  }

  return {
    async load(tables, rows) {
      await db.exec(engineFacts.postgres.beforeSchema.join(";"));
      await runAll(tables);
      // Rows come in any order, and are as they should be, so no key is checked and no trigger runs.
      await db.exec(engineFacts.postgres.beforeRows.join(";"));
      await runAll(rows);
      await db.exec("RESET ALL");
      return faults;
    },
    tables: async () => (await catalog()).tables,
    prepare: async (text) =>
      prepare(db, await catalog(), text).catch((thrown) => faultOf(thrown, text)),
    driver: pgliteDriver(db),
  };
}

export const postgres: Engine = {
  open,
  literalOf: (reference) => `quote_nullable(${reference})`,
  columnsOf: (reference) => `
    SELECT quote_ident(attname) || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute
    WHERE attrelid = to_regclass(${quoted(reference)}) AND attnum > 0 ORDER BY attnum`,
  overriding: " OVERRIDING SYSTEM VALUE",
  afterKeys: ({ reference: table, columns }) =>
    columns
      .filter(({ filled }) => filled === "key")
      .map(
        ({ name, reference }) =>
          `SELECT setval(pg_get_serial_sequence(${quoted(table)}, ${quoted(name)}), max(${reference})) FROM ${table}`,
      ),
};
