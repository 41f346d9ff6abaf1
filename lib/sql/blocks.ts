// A DO block is a program, and any text in it may be private. So it is never saved: what it defined is.
import type { Opened } from "./open.ts";
import { isCode, tokensOf } from "./scan.ts";
import { select } from "./select.ts";
import { isBlock, splitStatements, type Statement } from "./statements.ts";

const START_RECORDING = [
  "CREATE TEMP TABLE recorded (place serial, stack text)",
  `CREATE FUNCTION pg_temp.record_ddl() RETURNS event_trigger LANGUAGE plpgsql AS $$
    DECLARE stack text;
    BEGIN GET DIAGNOSTICS stack = PG_CONTEXT; INSERT INTO pg_temp.recorded (stack) VALUES (stack); END $$`,
  "CREATE EVENT TRIGGER record_ddl ON ddl_command_end EXECUTE FUNCTION pg_temp.record_ddl()",
];
const STOP_RECORDING = ["DROP FUNCTION pg_temp.record_ddl CASCADE", "DROP TABLE pg_temp.recorded"];
/** A call stack has the recorder, the statement, and what ran it: the block, or an extension's script. */
const STACK = /^.*\nSQL statement "([^]*?)"\n(PL\/pgSQL function|extension script)/;

/** A block without its changes of rows, which may need rows that a schema lacks, and those changes. */
export function changesApart(text: string): { block: string; changes: string } {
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
    (isChange ? changes : rest).push(token.text);
    if (isCode(token)) previous = token.text;
  }
  return { block: rest.join(""), changes: changes.join("") };
}

/** Runs a block, and gives the statements by which it changed the schema. It throws if the block fails. */
export async function definitionsBy(
  block: string,
  copy: Pick<Opened, "instance">,
): Promise<Statement[]> {
  for (const text of START_RECORDING) await select(copy, text);
  try {
    await select(copy, block);
    const stacks = await select(copy, "SELECT stack FROM pg_temp.recorded ORDER BY place");
    // An EXECUTE of several statements is recorded whole, once for each.
    return stacks
      .filter(([stack], at) => stack !== stacks[at - 1]?.[0])
      .flatMap(([stack]) => {
        const [, text = "", ranBy] = STACK.exec(String(stack)) ?? [];
        return ranBy === "PL/pgSQL function" ? splitStatements(text, "postgres") : [];
      })
      .filter((statement) => !isBlock(statement));
  } finally {
    for (const text of STOP_RECORDING) await select(copy, text);
  }
}
