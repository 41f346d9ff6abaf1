// libSQL cuts text at a NUL character, and crashes on text that is not UTF-8. So text is asked for in hex.
import type { Database } from "libsql";
import type { Raw, Statement } from "./driver.ts";
import { outline } from "./sqlite-statement.ts";

/** By how each writes "a". `PRAGMA encoding` would wait for a writer's lock. */
const ENCODINGS: Record<string, string> = { "61": "utf-8", "6100": "utf-16le", "0061": "utf-16be" };

function inHex(select: string, count: number, maxRows = -1): string {
  const columns = Array.from({ length: count }, (_, at) => `c${at}`);
  const values = columns.map((name) => `iif(typeof(${name}) = 'text', hex(${name}), ${name})`);
  // The OFFSET keeps SQLite from computing a column once for each mention.
  return `WITH "the result" (${columns.join()}) AS (\n${select}\n)
    SELECT ${values.join()} FROM (SELECT * FROM "the result" LIMIT ${maxRows} OFFSET 0)`;
}

/** Each item of a RETURNING clause becomes a subquery. `names` tell what a `*` stands for. */
function returnedInHex(list: string, names: string[]): string {
  const items = Array.from(outline(list).matchAll(/[^,]+/g), ({ 0: code, index }) =>
    code.trim() === "*" ? "*" : list.slice(index, index + code.length),
  );
  const stars = items.filter((item) => item === "*").length;
  const starred = names
    .slice(items.indexOf("*"))
    .slice(0, (names.length - items.length) / stars + 1);
  return items
    .flatMap((item) =>
      item === "*" ? starred.map((name) => `"${name.replaceAll('"', '""')}"`) : item,
    )
    .map((item) => `(${inHex(`SELECT ${item}`, 1)})`)
    .join();
}

function rewritten({ text, maxRows }: Statement, names: string[]): string {
  const [code = ""] = outline(text).split(";");
  const bare = text.slice(0, code.length);
  const list = code.search(/(?<=\bRETURNING\b)/i);
  if (list >= 0) return `${bare.slice(0, list)} ${returnedInHex(bare.slice(list), names)}`;
  // A subquery takes its types from its first SELECT, so a REAL there would round the others' integers.
  const untyped = `SELECT ${names.map(() => "NULL").join()} WHERE 0 UNION ALL `;
  const first = /\bUNION\b/i.test(code) ? code.search(/\b(SELECT|VALUES)\b/i) : -1;
  const select = first < 0 ? bare : bare.slice(0, first) + untyped + bare.slice(first);
  return inHex(select, names.length, maxRows);
}

type WholeText = { statement: ReturnType<Database["prepare"]>; read: (value: Raw) => Raw };

/** Undefined for what cannot be asked in that way, such as a PRAGMA. */
export function withWholeText(
  database: Database,
  asked: Statement,
  names: string[],
): WholeText | undefined {
  try {
    const statement = database.prepare(rewritten(asked, names));
    const [sample] = database.prepare("SELECT hex('a')").raw().get() as [string];
    const decoder = new TextDecoder(ENCODINGS[sample], { ignoreBOM: true });
    return {
      statement,
      read: (value) =>
        typeof value === "string" ? decoder.decode(Buffer.from(value, "hex")) : value,
    };
  } catch {
    return undefined;
  }
}
