// Sorts a schema as people have it, such as a dump or migrations, into tables and rows.
import { Code } from "./code.ts";
import { codeOf, type Dialect, isLiteral } from "./scan.ts";
import { isBlock, splitStatements, type Statement } from "./statements.ts";

type Sorted = Record<"schema" | "rows" | "ignored", Statement[]>;

/** What is about one server and its users, and changes no table. */
const IGNORED = new RegExp(
  [
    "^(GRANT|REVOKE|BEGIN|START|COMMIT|END|ROLLBACK|SAVEPOINT|RELEASE|LOCK|UNLOCK|RESET)\\b",
    "^(PRAGMA|VACUUM|ANALYZE|REINDEX|CLUSTER|SECURITY LABEL|ALTER DEFAULT PRIVILEGES)\\b",
    "^SET\\b(?! SEARCH_PATH)",
    "^(CREATE|ALTER|DROP|COMMENT ON) (DATABASE|ROLE|USER|GROUP|TABLESPACE|SYSTEM|SERVER)\\b",
    "^(CREATE|ALTER|DROP|COMMENT ON) (PUBLICATION|SUBSCRIPTION|POLICY|EVENT TRIGGER)\\b",
    "^COMMENT ON EXTENSION\\b",
    "^(CREATE TABLE (IF NOT EXISTS )?)SQLITE_",
  ].join("|"),
);
/** With no roles and no policies, a table that asks for them would show no rows. */
const ABOUT_USERS = /^ALTER\b[^]*\b(OWNER\s+TO\s+("[^"]+"|\S+)|ROW\s+LEVEL\s+SECURITY)$/i;
const CHANGES_ROWS =
  /^(INSERT|REPLACE|UPDATE|DELETE|MERGE|TRUNCATE|COPY|SELECT|WITH|REFRESH|CALL)\b/;
const DEFINES = /^(CREATE|ALTER|DROP|COMMENT\s+ON|DO|SET\s+search_path)\b/i;
const onlyAddsRows = (text: string): boolean =>
  /\bINSERT\s+INTO\b/i.test(text) &&
  !/\b(CREATE|ALTER)\s+(\w+\s+){0,2}(TABLE|TYPE|VIEW|INDEX|FUNCTION|SCHEMA)\b/i.test(text);
/** From the mark of goose, dbmate or sql-migrate to the next migration. */
const UNDOING =
  /^--\s*(?:\+goose |\+migrate |migrate:)down\b[^]*?(?=^--\s*(?:\+goose |\+migrate |migrate:)up\b|$(?![^]))/gim;

/** The CREATE TABLE … AS that a SELECT … INTO stands for. */
export function asCreateTable({ head, text }: Statement, dialect: Dialect): string | undefined {
  if (!/^(SELECT|WITH)\b/.test(head) || !/\bINTO\b/i.test(text)) return undefined;
  const code = new Code(text, dialect);
  const into = code.outermost("INTO");
  if (into === code.tokens.length || into < code.outermost("SELECT")) return undefined;
  let last = into;
  while (code.is(last + 1, "TEMP", "TEMPORARY", "UNLOGGED", "TABLE")) last++;
  const [from, to] = code.tableName(last);
  const isTemporary = code.is(into + 1, "TEMP", "TEMPORARY");
  const rest = code.startOf(to) ?? text.length;
  const query = text.slice(0, code.startOf(into)) + text.slice(rest);
  return `CREATE ${isTemporary ? "TEMP " : ""}TABLE ${text.slice(code.startOf(from), rest)} AS ${query}`;
}

/** Once rows have begun, what cannot be told may be a piece of one, and must not be saved. */
function kindOf(statement: Statement, dialect: Dialect, isAfterRows: boolean): keyof Sorted {
  const { head, text } = statement;
  if (asCreateTable(statement, dialect)) return "schema";
  // A dump empties the search path, which would hide its tables from the queries.
  if (/^SELECT PG_CATALOG SET_CONFIG\b/.test(head)) return "ignored";
  if (CHANGES_ROWS.test(head) || (isBlock(statement) && onlyAddsRows(text))) return "rows";
  if (IGNORED.test(head) || ABOUT_USERS.test(text)) return "ignored";
  return isAfterRows && !DEFINES.test(text) ? "rows" : "schema";
}

/** Each statement keeps its place in the script. */
export function sortScript(script: string, dialect: Dialect): Sorted {
  const sorted: Sorted = { schema: [], rows: [], ignored: [] };
  const forward = script.replace(UNDOING, (part) => part.replace(/[^\n]/g, " "));
  for (const statement of withVirtualTables(splitStatements(forward, dialect)))
    sorted[kindOf(statement, dialect, sorted.rows.length > 0)].push(statement);
  return sorted;
}

/** Whether a statement of a schema may have rows written in it, as CREATE TABLE … AS VALUES has. */
export function hidesRows(statement: Statement, dialect: Dialect): boolean {
  if (isBlock(statement) || asCreateTable(statement, dialect)) return true;
  if (!/^CREATE (\w+ ){0,2}TABLE\b/.test(statement.head)) return false;
  const code = new Code(statement.text, dialect);
  return code.tokens.slice(code.outermost("AS")).some(isLiteral);
}

const VIRTUAL_TABLE =
  /^INSERT INTO sqlite_(?:schema|master)\b.*?'table','([^']+)'.*?,0,'(CREATE VIRTUAL TABLE [^]*)'\)$/;

/**
 * SQLite dumps a virtual table, such as a full-text index, as a row of its catalogue, and then the
 * tables behind it. To create it makes those too, with first rows that the dump's must replace.
 */
function withVirtualTables(statements: Statement[]): Statement[] {
  const names: string[] = [];
  return statements.map((statement) => {
    const [, name, definition] = VIRTUAL_TABLE.exec(statement.text) ?? [];
    if (name && definition) {
      names.push(name);
      return { ...statement, head: "CREATE VIRTUAL TABLE", text: definition.replaceAll("''", "'") };
    }
    const [, table] = /^INSERT INTO ["']?(.+?)_[a-z]+["']? VALUES/.exec(statement.text) ?? [];
    return table && names.includes(table)
      ? { ...statement, text: statement.text.replace("INSERT", "REPLACE") }
      : statement;
  });
}

export const scriptOf = (statements: readonly Statement[]): string =>
  statements
    .map(({ text, rows }) => (rows === undefined ? `${text};\n` : `${text};\n${rows}\\.\n`))
    .join("\n");

/** The types of pgvector and PostGIS, which PGlite lacks. Their values travel as text anyway. */
const FOREIGN_TYPE =
  /(?<=[\w"]\s+)(?<!\b(?:column|add|exists|table|alter|drop|references)\s+)(?:\w+\.)?(?:vector|halfvec|sparsevec|geometry|geography)\b(?![."])(?:\([\w\s,]*\))?/gi;

/** The statements that make a schema's tables in an empty database. One that fails can be skipped. */
export function schemaStatements(schema: string, dialect: Dialect): Statement[] {
  const hasForeignTypes = /\bextension\s+(if not exists )?"?(vector|postgis)\b/i.test(schema);
  return sortScript(schema, dialect).schema.map((statement) =>
    hasForeignTypes && /^(CREATE|ALTER) (UNLOGGED )?TABLE\b/.test(statement.head)
      ? { ...statement, text: withTextForForeignTypes(statement.text) }
      : statement,
  );
}

function withTextForForeignTypes(text: string): string {
  const words = new Set(codeOf(text, "postgres").map(({ start }) => start));
  // Padded, so that the place of an error stays where it is.
  return text.replace(FOREIGN_TYPE, (type, at: number) =>
    words.has(at) ? "text".padEnd(type.length) : type,
  );
}
