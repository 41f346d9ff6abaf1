// Lets a model read the schema and run SQL of its own.
import type { Context } from "../core/context.ts";
import { type Database, type Rows, sql } from "./database.ts";
import { outline } from "./sqlite-statement.ts";

const TABLES = sql`
  SELECT name AS "table" FROM sqlite_schema
  WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
  ORDER BY name`;

export async function describeSchema(
  database: Database,
  table: string | undefined,
  context: Context,
): Promise<Rows> {
  if (!table) return database.read(TABLES, context);
  const definitions = sql`
    SELECT sql AS definition FROM sqlite_schema
    WHERE tbl_name = ${table} COLLATE NOCASE AND sql IS NOT NULL`;
  const result = await database.read(definitions, context);
  if (result.rows.length === 0 && !result.more) throw new Error(`There is no table "${table}".`);
  return result;
}

export async function runReadingSql(
  database: Database,
  text: string,
  context: Context,
): Promise<Rows> {
  // A read-only connection would still run a PRAGMA, or an ATTACH of another file.
  if (!/^\s*(SELECT|WITH|VALUES)\b/i.test(outline(text)))
    throw new Error("Only a SELECT can be run here.");
  return database.read({ text }, context);
}
