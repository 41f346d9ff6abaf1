// The part of a SQL import that needs an engine. import.ts makes tools from what it gives.
import { engineFacts } from "../../behaviours/sql/engines.ts";
import type { DatabaseEngine } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import { Code } from "../../sql/code.ts";
import type { Table } from "../../sql/engines/types.ts";
import { withRowsApart } from "../../sql/hidden-rows.ts";
import { inferQuery } from "../../sql/infer/infer.ts";
import { lineAt } from "../../sql/mark.ts";
import { openCopy, type Opened } from "../../sql/open.ts";
import { scriptOf, sortScript } from "../../sql/script.ts";
import type { Statement } from "../../sql/statements.ts";
import type { Verdict } from "../../sql/verdict.ts";
import { tooManyOperations } from "../refusals.ts";
import type { Note } from "../types.ts";
import { engineOf } from "./dialect.ts";
import { LOG_ADVICE, mayLackLog, NEEDS_SCHEMA } from "./files.ts";
import { queryDraft, sectionsOf } from "./named-queries.ts";
import { isSecretColumn } from "../../sql/secret-columns.ts";
import { tableDrafts } from "./table-tools.ts";
import type { SqlDescription, SqlInput } from "./types.ts";

type Text = { path: string; text: string };
type Known = NonNullable<SqlInput["known"]>[number];

async function textsOf({ files, withRows = false }: SqlInput): Promise<Result<Text[]>> {
  const texts: Text[] = [];
  for (const { path, ...file } of files) {
    const read =
      "text" in file
        ? ok(file.text)
        : await (await import("../../sql/engines/sqlite/file.ts")).scriptOfFile(file, withRows);
    if (!read.ok) return read;
    texts.push({ path, text: read.value.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n") });
  }
  return ok(texts);
}

const placeIn = ({ path }: Text, line: number): string =>
  `${path && `${path.split("/").at(-1)}, `}line ${line}`;

const cannotLoad = (where: string, message: string): Note => ({
  kind: "skipped",
  where,
  message: `The statement cannot load: ${message}`,
});

/** The schema's statements in one script, and where in the files a place of that script is. */
function joined(parts: { file: Text; statement: Statement }[]): {
  schema: string;
  placeOf(offset: number): string;
} {
  return {
    schema: scriptOf(parts.map(({ statement }) => statement)),
    placeOf(offset) {
      for (const { file, statement } of parts) {
        if (offset <= statement.text.length)
          return placeIn(file, lineAt(file.text, statement.start + offset));
        offset -= scriptOf([statement]).length + 1;
      }
      return "The schema";
    },
  };
}

/** The known database that has the most of these tables, if that is at least half of its own. */
function sameDatabase(tables: Table[], known: Known[]): Known | undefined {
  const names = new Set(tables.map(({ name }) => name.toLowerCase()));
  const shares = known.map((database) => {
    const code = new Code(database.schema, database.engine);
    const made = code.places.flatMap((at) => {
      if (!code.is(at, "TABLE") || !code.is(at - 1, "CREATE")) return [];
      return code.name(code.tableName(at)[1] - 1) ?? [];
    });
    // One that has no tables yet is waiting for them.
    const share =
      made.length > 0 ? made.filter((name) => names.has(name)).length / made.length : 0.5;
    return { database, share };
  });
  return shares.filter(({ share }) => share >= 0.5).sort((a, b) => b.share - a.share)[0]?.database;
}

function titleOf(files: Text[]): string {
  const NOISE =
    /^(schemas?|structure|dump|init|query|queries|tables|migrations?|up|create|data|database|db|main|postgres(ql)?|pg|sqlite3?|sql|v?\d+)$/i;
  const [, connected] = /^\\c(?:onnect)? +"?(\w+)/m.exec(files[0]?.text ?? "") ?? [];
  // One migration of several is named after its change.
  const paths = files.length > 2 ? [] : files.map(({ path }) => path.split("/").at(-1) ?? "");
  const titles = [...paths.filter((path) => !/^v?\d/i.test(path)), connected ?? ""].map((name) =>
    name
      .split(/[^\p{L}\d]+/u)
      .filter((word) => word && !NOISE.test(word))
      .join(" "),
  );
  return titles.find(Boolean) ?? "";
}

const secretNotes = (tables: Table[]): Note[] =>
  tables.flatMap(({ name, columns }) =>
    columns.filter(isSecretColumn).map((column) => ({
      kind: "skipped" as const,
      where: name,
      message: `The column ${column.name} looks like a password or a token, so no tool has it.`,
    })),
  );

export async function verdictsOn(queries: string[], opened: Opened): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  for (const sql of new Set(queries)) verdicts.set(sql, await inferQuery(sql, opened));
  return verdicts;
}

function chooseEngine(input: SqlInput, texts: Text[]): Result<DatabaseEngine> {
  const stated = input.engine ?? (input.files.some((file) => "bytes" in file) && "sqlite");
  if (stated) return ok(stated);
  return engineOf(texts.map(({ text }) => text).join("\n"), input.known?.at(-1)?.engine);
}

/** Named queries give a tool each. Without any, the tables give theirs. */
export async function describeSql(input: SqlInput): Promise<Result<SqlDescription>> {
  const texts = await textsOf(input);
  if (!texts.ok) return texts;
  const chosen = chooseEngine(input, texts.value);
  const engine = chosen.ok ? chosen.value : "postgres";
  const known = (input.known ?? []).filter((database) => database.engine === engine);
  const parts = texts.value.map((file) => ({ path: file.path, ...sectionsOf(file.text, engine) }));
  const scripts = await withRowsApart(
    parts.map(({ schema }) => schema),
    engine,
  );
  const files = parts.map(({ path, sections }, at) => {
    const { script: text = "", failed = [] } = scripts[at] ?? {};
    return { file: { path, text }, sections, failed, ...sortScript(text, engine) };
  });
  const sections = files.flatMap((each) => each.sections.map((section) => ({ ...each, section })));
  const given = joined(
    files.flatMap(({ file, schema }) => schema.map((statement) => ({ file, statement }))),
  );
  // A database's own schema stays as its owner wrote it.
  const borrowed =
    given.schema === "" && sections.length > 0
      ? known.at(-1)
      : known.find(({ schema }) => schema === texts.value[0]?.text && files.length === 1);
  const schema = borrowed?.schema ?? given.schema;
  const logNotes = input.files.flatMap((file): Note[] =>
    "bytes" in file && mayLackLog(file)
      ? [{ kind: "skipped", where: file.path, message: LOG_ADVICE }]
      : [],
  );
  const failedBlocks = files.flatMap(({ file, failed }) =>
    failed.map(({ line, message }) => cannotLoad(placeIn(file, line), message)),
  );
  if (schema === "" && logNotes.length > 0) return fail(LOG_ADVICE);
  if (schema === "" && failedBlocks.length === 0)
    return fail(
      sections.length > 0
        ? NEEDS_SCHEMA
        : 'This SQL has no CREATE TABLE, and no query under a "-- name:" line.',
    );
  if (!chosen.ok) return chosen;

  const opened = await openCopy({ engine, schema });
  try {
    const tables = await opened.instance.tables();
    const unloaded = opened.skipped.schema.map(({ start, message }) =>
      cannotLoad(given.placeOf(start), message),
    );
    const notes = [...logNotes, ...(borrowed ? [] : [...failedBlocks, ...unloaded])];
    if (tables.length === 0) {
      const reasons = notes.slice(0, 3).map(({ where, message }) => `${where}: ${message}`);
      return fail(`This schema makes no tables. ${reasons.join("; ")}`.trim());
    }
    const queries = sections.map(({ section }) => queryDraft(section, opened, tables));
    const drafts =
      queries.length > 0
        ? queries
        : tables.flatMap((table) => tableDrafts(table, engineFacts[engine]));
    const refusal = tooManyOperations(drafts.length);
    if (refusal) return refusal;
    const same = borrowed ?? sameDatabase(tables, known);
    const verdicts = await verdictsOn(
      [...drafts.map(({ sql }) => sql), ...(same?.queries ?? [])],
      opened,
    );
    const faults = drafts.flatMap(({ sql, method, path }, at): Note[] => {
      const [verdict, source] = [verdicts.get(sql), sections[at]];
      if (!verdict || !("mark" in verdict)) return [];
      const where = source ? `${path}, line ${source.section.line}` : `${method} ${path}`;
      return [
        {
          kind: source ? "changed" : "skipped",
          where,
          message: `The database refuses the query: ${verdict.mark.message}`,
        },
      ];
    });
    return ok({
      engine,
      title: titleOf(texts.value),
      schema,
      rows: input.withRows ? scriptOf(files.flatMap(({ rows }) => rows)) : "",
      tableCount: tables.length,
      hasQueries: queries.length > 0,
      // A person's own query is kept with its error, to be mended.
      drafts: drafts.filter(
        ({ sql }) => queries.length > 0 || "inferred" in (verdicts.get(sql) ?? {}),
      ),
      verdicts,
      sameAs: same?.id,
      skipped: notes,
      notes: [...(queries.length > 0 ? [] : secretNotes(tables)), ...faults],
    });
  } finally {
    await opened.instance.driver.close();
  }
}
