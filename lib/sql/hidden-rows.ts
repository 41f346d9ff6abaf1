// A schema is saved and shared, and its rows are not. A few statements hold both.
import { Code } from "./code.ts";
import { engines } from "./engines/engines.ts";
import { lineAt } from "./mark.ts";
import type { Opened } from "./open.ts";
import { type Dialect, isCode, isLiteral, tokensOf } from "./scan.ts";
import { hidesRows, schemaStatements } from "./script.ts";
import { select } from "./select.ts";

/** A plain CREATE TABLE and an INSERT. One that made no table only loses its values, and keeps its fault. */
async function createThenInsert(text: string, copy: Omit<Opened, "skipped">): Promise<string> {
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

/** A DO block without its roles' passwords and its changes of rows, and then those changes. */
function blockThenRows(text: string): string {
  const start = text.indexOf("$", text.indexOf("$") + 1) + 1;
  const [rest, changes] = [[text.slice(0, start)], [] as string[]];
  let previous = "";
  let isChange = false;
  for (const token of tokensOf(text.slice(start), "postgres")) {
    if (
      !isChange &&
      /^(;|BEGIN|THEN|ELSE|LOOP) (INSERT|UPDATE|MERGE|WITH)$/i.test(`${previous} ${token.text}`)
    ) {
      isChange = true;
      rest.push("NULL");
      changes.push("; ");
    }
    isChange &&= token.text !== ";";
    const isPassword = token.kind === "string" && /^PASSWORD$/i.test(previous);
    (isChange ? changes : rest).push(isPassword ? "NULL" : token.text);
    if (isCode(token)) previous = token.text;
  }
  return [...rest, ...changes].join("");
}

/** The scripts of one database, with each statement that makes and fills a table as two. */
export async function withRowsApart(scripts: string[], dialect: Dialect): Promise<string[]> {
  const all = scripts.map((script) => schemaStatements(script, dialect));
  if (!all.flat().some((each) => hidesRows(each, dialect))) return scripts;
  // Only the engine knows the types of a query's columns.
  const engine = await engines[dialect]();
  const instance = await engine.open(scripts.join("\n"));
  const rewritten: string[] = [];
  for (const [index, script] of scripts.entries()) {
    let [text, end] = ["", 0];
    for (const statement of all[index] ?? []) {
      await instance.load([statement], []);
      if (!hidesRows(statement, dialect)) continue;
      const apart = /^DO\b/.test(statement.head)
        ? blockThenRows(statement.text)
        : await createThenInsert(statement.text, { dialect, engine, instance });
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
