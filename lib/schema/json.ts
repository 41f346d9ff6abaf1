import type { Json, JsonObject, Primitive } from "./types.ts";

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isPrimitive = (value: Json): value is Primitive =>
  typeof value !== "object" || value === null;

// Outside files hold anything anywhere, so each of these reads a wrong type as nothing.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const asStrings = (value: unknown): string[] =>
  asList(value).filter((item) => typeof item === "string");

/** Numbers count, because YAML reads an unquoted name or version as one. */
export const asText = (value: unknown): string =>
  typeof value === "string" || typeof value === "number" ? String(value) : "";

/** The same text for values that are equal as JSON, whatever the order of their keys. */
export function canonical(value: Json): string {
  if (isPrimitive(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const entries = Object.entries(value).map(([key, item]) => canonical(key) + canonical(item));
  return `{${entries.sort().join()}}`;
}

/** The object without its undefined values, which would otherwise override in a spread. */
export function defined<Value extends object>(value: Value): Value {
  const kept: Partial<Value> = {};
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept as Value;
}
