import { readImport } from "../import/read.ts";
import type { Imported, ImportOptions } from "../import/types.ts";
import type { Result } from "../result.ts";

export function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

/** Imports every operation of a description, given as text or as the value of its JSON. */
export function importAll(source: unknown, options: ImportOptions = {}): Imported {
  const text = typeof source === "string" ? source : JSON.stringify(source);
  const read = valueOf(readImport({ text }));
  const selection = read.summarise().operations.map(({ id }) => id);
  return valueOf(read.build({ selection, ...options }));
}

/** A small OpenAPI description around the given paths. */
export function openApi(paths: object, rest: object = {}): object {
  const servers = [{ url: "https://shop.test/v1" }];
  return { openapi: "3.1.0", info: { title: "Shop API", version: "1" }, servers, paths, ...rest };
}

export const jsonBody = (schema: unknown): object => ({
  requestBody: { required: true, content: { "application/json": { schema } } },
});
