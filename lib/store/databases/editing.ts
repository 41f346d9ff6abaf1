import { withInferred } from "../../behaviours/sql/fields.ts";
import { newDatabase } from "../../edit/databases.ts";
import { setAt } from "../../edit/paths.ts";
import { below, type PathTo, valueAt } from "../../edit/typed-path.ts";
import { engineOf } from "../../import/sql/dialect.ts";
import { LOG_ADVICE, mayLackLog, migrationsIn, sqliteFileIn } from "../../import/sql/files.ts";
import { decodeFiles } from "../../import/sources/text.ts";
import { limits } from "../../limits.ts";
import { withEngine } from "../../playground/database/engine.ts";
import { databasesOf } from "../../project/databases.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import type { Database, DatabaseEngine, Query, Resource, Tool } from "../../project/types.ts";
import type { Result } from "../../result.ts";
import { hidesRows, scriptOf, sortScript } from "../../sql/script.ts";
import { currentProject, edit, typeCode } from "../project.ts";
import { notify, offerUndo, reportFailure } from "../screen/notice.ts";
import { reveal } from "../screen/view.ts";
import { giveRows } from "./given-rows.ts";

/** Points a query at a database, or with no id, at a new one, which is then shown. */
export function chooseDatabase(path: PathTo<Query>, id?: string): void {
  edit((project) => {
    if (id) return setAt(project, below(path, "databaseId"), id);
    const database = newDatabase(project);
    const pointed = setAt(project, below(path, "databaseId"), database.id);
    return { ...pointed, databases: [...databasesOf(project), database] };
  });
  if (!id) reveal(["databases", databasesOf(currentProject()).length - 1]);
}

/** By database. One that waits for the engine must not replace one that came after it. */
const lastScripts = new Map<string, symbol>();

/** Takes a whole script as a database's schema. Its rows never enter the project, not even its undo steps. */
async function takeScript(id: string, given: string, stated?: DatabaseEngine): Promise<void> {
  const find = (): Database | undefined =>
    databasesOf(currentProject()).find((each) => each.id === id);
  const turn = Symbol();
  lastScripts.set(id, turn);
  const found = engineOf(given, find()?.engine);
  const engine = stated ?? (found.ok ? found.value : (find()?.engine ?? "postgres"));
  const needsEngine = sortScript(given, engine).schema.some((each) => hidesRows(each, engine));
  const [apart] = needsEngine
    ? await withEngine(({ call }) => call("withRowsApart", { schema: given, engine }))
    : [];
  const { script = given, failed = [] } = apart ?? {};
  const database = find();
  if (!database || lastScripts.get(id) !== turn) return;
  const index = databasesOf(currentProject()).indexOf(database);
  const { schema, rows, ignored } = sortScript(script, engine);
  const isPlain = rows.length + ignored.length === 0;
  // Rows alone are for the tables that are there.
  const text = isPlain ? script : schema.length > 0 ? scriptOf(schema) : database.schema;
  edit((project) => setAt(project, ["databases", index], { ...database, engine, schema: text }));
  giveRows(id, scriptOf(rows));
  const [block] = failed;
  if (block) offerUndo(`The DO block at line ${block.line} was left out: ${block.message}`);
  else if (rows.length > 0)
    offerUndo("Its rows are kept for Try until the page closes, and are not saved.");
  else if (!isPlain) offerUndo("Owners, grants and server settings were left out.");
}

/** More than a key or a completion puts in. */
const PASTE_CHARACTERS = 30;

function isPaste(before: string, after: string): boolean {
  let [start, end] = [0, 0];
  const shared = Math.min(before.length, after.length);
  while (start < shared && before[start] === after[start]) start++;
  while (end < shared - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return after.length - start - end > PASTE_CHARACTERS;
}

const reportNotLoaded = (cause: unknown): void => reportFailure("The schema was not loaded", cause);

export function typeSchema(path: PathTo<Database>, text: string): void {
  const { id, schema, engine } = valueAt(currentProject(), path) as Database;
  if (!isPaste(schema, text)) return typeCode(below(path, "schema"), text);
  // Once the editor has ended its change, so that it shows what was kept.
  setTimeout(() => takeScript(id, text, schema.trim() ? engine : undefined).catch(reportNotLoaded));
}

function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

/** Takes a dump, migrations or a SQLite file in place of a database's schema. */
export async function loadSchemaFiles(id: string, files: File[]): Promise<void> {
  try {
    const named = files.map((blob) => ({ path: blob.name, blob }));
    const found = await sqliteFileIn(named);
    if (found) {
      const file = valueOf(found);
      const script = valueOf(await withEngine(({ call }) => call("scriptOfFile", file)));
      if (script) await takeScript(id, script, "sqlite");
      if (mayLackLog(file)) notify({ message: LOG_ADVICE, stays: true });
      else if (!script) throw new Error("The file has no tables.");
      return;
    }
    if (files.reduce((sum, { size }) => sum + size, 0) > limits.fileBytes)
      throw new Error(FILE_TOO_LARGE);
    const texts = valueOf(await decodeFiles(named));
    const parts =
      texts.size > 1 ? migrationsIn(texts).map(({ text }) => text) : [...texts.values()];
    const script = parts.join("\n;\n").replaceAll("\r\n", "\n");
    if (script.includes("\0") || !/\b(create|insert|copy)\b/i.test(script))
      throw new Error("Give SQL, such as a plain dump, or a SQLite file.");
    await takeScript(id, script);
  } catch (cause) {
    reportNotLoaded(cause);
  }
}

/** Keeps what the engine has added since the typing began, which would otherwise come and go with each key. */
export function typeQuery(path: PathTo<string>, sql: string): void {
  typeCode(path, sql, currentProject());
}

export function setFromCaller(
  path: PathTo<Tool | Resource>,
  parameter: string,
  isFromCaller: boolean,
): void {
  edit((project) => {
    const item = valueAt(project, path);
    if (!item?.query) return project;
    const others = (item.query.fromCaller ?? []).filter((each) => each.parameter !== parameter);
    const all = isFromCaller ? [...others, { parameter, claim: "sub" }] : others;
    const next = setAt(item, ["query", "fromCaller"], all.length > 0 ? all : undefined);
    const { inferred } = item.query;
    return setAt(project, path, inferred ? withInferred(next, inferred) : next);
  });
}
