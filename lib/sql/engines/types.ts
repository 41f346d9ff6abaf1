import type { InferredValue } from "../../project/types.ts";
import type { Driver } from "../../runtime/sql/driver.ts";
import type { Statement } from "../statements.ts";

export type Typed = Pick<InferredValue, "type" | "array" | "values">;

/** A `reference` is the name as a query must write it, in quotes where it needs them. */
export type Column = InferredValue & {
  reference: string;
  /** Its type in the engine's words. */
  declared: string;
  /** What the database puts in it: a default, a new key, or always what it computes. */
  filled?: "default" | "key" | "computed";
  /** The SQL of its default. */
  fallback?: string;
};

export type Table = {
  name: string;
  /** Left out where the name alone finds the table. */
  schema?: string;
  reference: string;
  isView: boolean;
  /** A view's SQL, in an engine that names the tables behind its columns. */
  definition?: string;
  comment?: string;
  columns: Column[];
  primaryKey: string[];
  /** The columns that an index starts with. */
  indexed: string[];
  /** `table` is a reference. */
  foreignKeys: { columns: string[]; table: string; to: string[] }[];
};

export type Origin = { table: Table; column: Column };

/** What an engine knows of a statement without running it. What it cannot tell is left out. */
export type Prepared = {
  parameters: Typed[];
  columns: { name: string; typed?: Typed; origin?: Origin }[];
  readOnly: boolean;
};

/** `offset` counts UTF-16 units from the start of the statement. */
export type Fault = { message: string; offset?: number };

/** A database in memory. */
export type Instance = {
  /** Runs a script's statements, each whether or not the last one failed, and gives each one's fault. */
  load(schema: Statement[], rows: Statement[]): Promise<Map<Statement, Fault>>;
  tables(): Promise<Table[]>;
  prepare(text: string): Promise<Prepared | Fault>;
  driver: Driver;
};

export type Engine = {
  /** An empty database, with the extensions that the schema asks for. */
  open(schema: string): Promise<Instance>;
  /** SQL for a column's value as a literal. */
  literalOf(reference: string): string;
  /** A query for a table's columns, each as CREATE TABLE writes it. `name` has no schema or quotes. */
  columnsOf(reference: string, name: string): string;
  /** What an INSERT needs before VALUES, to set a key that the database would choose. */
  overriding: string;
  /** What must follow rows with such keys, so that the next key is a free one. */
  afterKeys(table: Table): string[];
  /** The type that a name stands for, in an engine that tells no expression's type. */
  typeNamed?(declared: string): Typed;
};
