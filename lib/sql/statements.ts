import { type Dialect, isCode, type Token, tokenAt } from "./scan.ts";

export type Statement = {
  /** From its first token to its last, without the semicolon. */
  text: string;
  start: number;
  /** Its first words in upper case, which tell what it does: `CREATE TABLE ORDERS`. */
  head: string;
  /** The lines of rows that follow a dump's `COPY … FROM stdin`. */
  rows?: string;
};

export const isBlock = ({ head }: Statement): boolean => /^DO\b/.test(head);

const HEAD_WORDS = 8;
/** These have a body between BEGIN and END, in which a semicolon ends nothing. */
const HAS_BODY = /^CREATE (OR REPLACE |TEMP |TEMPORARY )?(TRIGGER|FUNCTION|PROCEDURE)\b/;

/** The statements of a script. Comments between them, and lines for a shell, are none. */
export function splitStatements(script: string, dialect: Dialect): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0; at < script.length;) {
    const first = tokenAt(script, at, dialect);
    const isCopy = /^\\copy\b.*\bfrom\s+stdin\b/i.test(first.text);
    if (!isCode(first) || (first.kind === "command" && !isCopy) || first.text === ";") {
      at += first.text.length;
      continue;
    }
    const { statement, next } = isCopy ? shellCopy(first) : statementAt(script, first, dialect);
    at = next;
    if (/^COPY\b/.test(statement.head) && /\bFROM\s+stdin\b/i.test(statement.text)) {
      const terminator = /^\\\.\r?$/gm;
      terminator.lastIndex = at;
      const end = terminator.exec(script)?.index ?? script.length;
      statement.rows = script.slice(at, end).replace(/^.*\r?\n/, "");
      at = end;
    }
    statements.push(statement);
  }
  return statements;
}

type Found = { statement: Statement; next: number };

/** psql's own `\copy`, which ends with its line. */
const shellCopy = ({ text, start }: Token): Found => ({
  statement: { text: text.slice(1).replace(/;\s*$/, ""), start: start + 1, head: "COPY" },
  next: start + text.length,
});

function statementAt(script: string, { start }: Token, dialect: Dialect): Found {
  const words: string[] = [];
  let [next, end, blocks, brackets] = [start, start, 0, 0];
  let previous = "";
  while (next < script.length) {
    const token = tokenAt(script, next, dialect);
    next += token.text.length;
    if (!isCode(token)) continue;
    // Only a rule has semicolons in brackets. Elsewhere a bracket left open must not swallow the rest.
    if (token.text === ";" && blocks === 0 && (brackets === 0 || !words.includes("RULE"))) break;
    end = next;
    if (token.text === "(" || token.text === ")") brackets += token.text === "(" ? 1 : -1;
    const word = token.kind === "word" ? token.text.toUpperCase() : token.text;
    if (token.kind === "word" && words.length < HEAD_WORDS) words.push(word);
    if (word === "BEGIN" && brackets === 0 && previous !== "." && HAS_BODY.test(words.join(" ")))
      blocks = 1;
    // The END of a CASE never follows a semicolon.
    if (word === "END" && [";", "BEGIN", "ATOMIC"].includes(previous)) blocks = 0;
    previous = word;
  }
  return { statement: { text: script.slice(start, end), start, head: words.join(" ") }, next };
}
