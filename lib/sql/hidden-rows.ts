// A schema is saved and shared, and its rows are not. A few statements hold both.
import { engineFacts } from "../behaviours/sql/engines.ts";
import { changesApart, definitionsBy } from "./blocks.ts";
import { Code } from "./code.ts";
import { engines } from "./engines/engines.ts";
import { lineAt } from "./mark.ts";
import type { Opened } from "./open.ts";
import { type Dialect, isCode, isLiteral, tokensOf } from "./scan.ts";
import { asCreateTable, hidesRows, schemaStatements } from "./script.ts";
import { select } from "./select.ts";
import { isBlock, type Statement } from "./statements.ts";

type Copy = Omit<Opened, "skipped">;

/** A plain CREATE TABLE and an INSERT. One that made no table only loses its values, and keeps its fault. */
async function createThenInsert(statement: Statement, copy: Copy): Promise<string> {
  const text = asCreateTable(statement, copy.dialect) ?? statement.text;
  const code = new Code(text, copy.dialect);
  const [from, to] = code.tableName(code.outermost("TABLE"));
  const name = code.tokens
    .slice(from, to)
    .map((token) => token.text)
    .join("");
  const columns = await select(copy, copy.engine.columnsOf(name, code.unquoted(to - 1)));
  if (columns.length === 0)
    return Array.from(tokensOf(text, copy.dialect), (each) =>
      isLiteral(each) ? "NULL" : each.text,
    ).join("");
  const create = `${text.slice(0, code.startOf(to))}(${columns.flat().join(", ")})`;
  const query = text.slice(code.startOf(code.outermost("AS") + 1)).replace(/\bWITH\s+DATA$/i, "");
  return /\bWITH\s+NO\s+DATA$/i.test(query) ? create : `${create}; INSERT INTO ${name} ${query}`;
}

/** A loop can define more than its block has lines. */
const onOneLine = (text: string): string =>
  Array.from(tokensOf(text, "postgres"), (token) => (isCode(token) ? token.text : " ")).join("");

/** What a DO block defines, and then its changes of rows. */
async function blockThenRows(text: string, copy: Copy): Promise<string> {
  const { block, changes } = changesApart(text);
  const definitions: string[] = [];
  for (const each of await definitionsBy(block, copy))
    definitions.push(
      hidesRows(each, copy.dialect) ? await createThenInsert(each, copy) : each.text,
    );
  return onOneLine(definitions.join("; ") + changes);
}

/** `failed` has the blocks that are left out because they do not run. */
export type Apart = { script: string; failed: { line: number; message: string }[] };

/** The scripts of one database, with each statement that makes and fills a table as two. */
export async function withRowsApart(scripts: string[], dialect: Dialect): Promise<Apart[]> {
  const all = scripts.map((script) => schemaStatements(script, dialect));
  if (!all.flat().some((each) => hidesRows(each, dialect)))
    return scripts.map((script) => ({ script, failed: [] }));
  // Only the engine knows the types of a query's columns, and what a block does.
  const engine = await engines[dialect]();
  const copy = { dialect, engine, instance: await engine.open(scripts.join("\n")) };
  // A statement's fault is reported when the saved schema loads.
  const run = (text: string): Promise<unknown> => select(copy, text).catch(() => {});
  for (const text of engineFacts[dialect].beforeSchema) await run(text);
  const rewritten: Apart[] = [];
  for (const [index, script] of scripts.entries()) {
    const failed: Apart["failed"] = [];
    let [text, end] = ["", 0];
    for (const statement of all[index] ?? []) {
      if (!isBlock(statement)) await run(statement.text);
      if (!hidesRows(statement, dialect)) continue;
      const apart = isBlock(statement)
        ? await blockThenRows(statement.text, copy).catch(({ message }: Error) => {
            failed.push({ line: lineAt(script, statement.start), message });
            return "";
          })
        : await createThenInsert(statement, copy);
      // A note on a later statement names its line.
      const lost = Math.max(0, lineAt(statement.text, Infinity) - lineAt(apart, Infinity));
      text += script.slice(end, statement.start) + apart + "\n".repeat(lost);
      end = statement.start + statement.text.length;
    }
    rewritten.push({ script: text + script.slice(end), failed });
  }
  await copy.instance.driver.close();
  return rewritten;
}
