// A schema is saved and shared, and its rows are not. A few statements hold both.
import { Code } from "./code.ts";
import { engines } from "./engines/engines.ts";
import type { Instance, Table } from "./engines/types.ts";
import { lineAt } from "./mark.ts";
import { type Dialect, isCode, isLiteral, tokensOf } from "./scan.ts";
import { hidesRows, schemaStatements } from "./script.ts";
import type { Statement } from "./statements.ts";

/** A plain CREATE TABLE and an INSERT. One that made no table only loses its values, and keeps its fault. */
function createThenInsert(text: string, table: Table | undefined, dialect: Dialect): string {
  if (!table)
    return Array.from(tokensOf(text, dialect), (each) =>
      isLiteral(each) ? "NULL" : each.text,
    ).join("");
  const code = new Code(text, dialect);
  const [from, to] = code.tableName(code.outermost("TABLE"));
  const columns = table.columns.map(({ reference, declared }) => `${reference} ${declared}`.trim());
  const create = `${text.slice(0, code.startOf(to))}(${columns.join(", ")})`;
  const query = text.slice(code.startOf(code.outermost("AS") + 1)).replace(/\bWITH\s+DATA$/i, "");
  if (/\bWITH\s+NO\s+DATA$/i.test(query)) return create;
  return `${create}; INSERT INTO ${text.slice(code.startOf(from), code.startOf(to))}${query}`;
}

/** A DO block without its changes of rows, and then those. */
function blockThenRows(text: string): string {
  const start = text.indexOf("$", text.indexOf("$") + 1) + 1;
  const [rest, changes] = [[text.slice(0, start)], [] as string[]];
  let previous = "";
  let isChange = false;
  for (const token of tokensOf(text.slice(start), "postgres")) {
    if (
      !isChange &&
      /^(;|BEGIN|THEN|ELSE|LOOP) (INSERT|UPDATE|MERGE)$/i.test(`${previous} ${token.text}`)
    ) {
      isChange = true;
      rest.push("NULL");
      changes.push("; ");
    }
    isChange &&= token.text !== ";";
    (isChange ? changes : rest).push(token.text);
    if (isCode(token)) previous = token.text;
  }
  return [...rest, ...changes].join("");
}

async function loadApart(
  statement: Statement,
  instance: Instance,
  dialect: Dialect,
): Promise<string> {
  const before = new Set((await instance.tables()).map(({ reference }) => reference));
  await instance.load([statement], []);
  if (/^DO\b/.test(statement.head)) return blockThenRows(statement.text);
  const made = (await instance.tables()).find(({ reference }) => !before.has(reference));
  return createThenInsert(statement.text, made, dialect);
}

/** The scripts of one database, with each statement that makes and fills a table as two. */
export async function withRowsApart(scripts: string[], dialect: Dialect): Promise<string[]> {
  const all = scripts.map((script) => schemaStatements(script, dialect));
  if (!all.flat().some((each) => hidesRows(each, dialect))) return scripts;
  // Only the engine knows the types of a query's columns.
  const instance = await (await engines[dialect]()).open(scripts.join("\n"));
  const rewritten: string[] = [];
  for (const [index, script] of scripts.entries()) {
    let [text, end] = ["", 0];
    for (const statement of all[index] ?? []) {
      if (!hidesRows(statement, dialect)) {
        await instance.load([statement], []);
        continue;
      }
      const apart = await loadApart(statement, instance, dialect);
      // A note on a later statement names its line.
      const lost = Math.max(0, lineAt(statement.text, Infinity) - lineAt(apart, Infinity));
      text += script.slice(end, statement.start) + apart + "\n".repeat(lost);
      end = statement.start + statement.text.length;
    }
    rewritten.push(text + script.slice(end));
  }
  await instance.driver.close();
  return rewritten;
}
