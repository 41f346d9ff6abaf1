import type { Node } from "@babel/types";
import type { Field, Json, ObjectSchema, Schema } from "../types.ts";
import { propertyOf, Unreadable } from "./source.ts";

/** `optional` belongs to the field that holds the schema, so it travels beside it. */
export type Reading = { schema: Schema; optional?: boolean };

/** What the tables of Zod's functions and methods need from the reader of the whole source. */
export type Reader = {
  /** Never throws: what cannot be read is noted, and accepts any value. */
  read(node: Node): Reading;
  /** The schema itself, where a reading only refers to a constant. */
  resolve(reading: Reading, at: Node): Reading;
  fields(node: Node): Field[];
  elements(node: Node): Node[];
  value(node: Node): Json;
  follow(node: Node): Node;
  note(node: Node, message: string): void;
};

/** One call. `at` is its name in the source. */
export type Call = { name: string; at: Node; args: Node[]; reader: Reader };

export function argument({ name, at, args }: Call, index = 0): Node {
  const node = args[index];
  if (!node) throw new Unreadable(at, `${name}() lacks an argument.`);
  return node;
}

export const valueArgument = (call: Call, index = 0): Json =>
  call.reader.value(argument(call, index));

export const schemaArgument = (call: Call, index = 0): Reading =>
  call.reader.read(argument(call, index));

export function numberArgument(call: Call): number {
  const value = valueArgument(call);
  if (typeof value === "number") return value;
  throw new Unreadable(argument(call), `${call.name}() takes a number.`);
}

export function textArgument(call: Call): string {
  const value = valueArgument(call);
  if (typeof value === "string") return value;
  throw new Unreadable(argument(call), `${call.name}() takes a string.`);
}

/** One option of `{ version: "v4", error: … }`, whose others may well be functions. */
export function optionOf({ args, reader }: Call, name: string, index = 0): Json | undefined {
  const option = args[index] && propertyOf(reader.follow(args[index]), name);
  return option && reader.value(option);
}

/** Zod applies every bound that it is given, so of two the tighter holds. */
export function bounded<Bounded extends Schema>(
  schema: Bounded,
  key: string,
  limit: number,
): Bounded {
  const earlier = (schema as Record<string, unknown>)[key] ?? limit;
  return { ...schema, [key]: (/min/i.test(key) ? Math.max : Math.min)(Number(earlier), limit) };
}

export function objectIn(reading: Reading, { name, at, reader }: Call): ObjectSchema {
  const { schema } = reader.resolve(reading, at);
  if (schema.type === "object") return schema;
  throw new Unreadable(at, `${name} can only be read on an object.`);
}

export function fieldOf(name: string, { schema, optional }: Reading): Field {
  const isOptional = optional && schema.default === undefined;
  return { id: name || "(empty)", name, ...(isOptional && { optional: true }), schema };
}

/** A later field takes the place of an earlier one of the same name. */
export const merged = (fields: Field[]): Field[] => [
  ...new Map(fields.map((field) => [field.name, field])).values(),
];
