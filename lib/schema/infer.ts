import { isObject } from "./json.ts";
import type { Json, JsonObject } from "./types.ts";

/** A JSON Schema for values like these. It holds their keys and types, and none of their data. */
export function inferJsonSchema(samples: Json[]): JsonObject {
  const given = samples.filter((sample) => sample !== null);
  const types = new Set(given.map((sample) => (Array.isArray(sample) ? "array" : typeof sample)));
  const [only] = types;
  if (only === undefined || types.size > 1) return {};
  const type = given.length < samples.length ? [only, "null"] : only;

  if (only === "array") return { type, items: inferJsonSchema((given as Json[][]).flat()) };
  if (only !== "object") return { type };
  const byKey = new Map<string, Json[]>();
  for (const [key, value] of given.filter(isObject).flatMap(Object.entries<Json>)) {
    byKey
      .set(key, byKey.get(key) ?? [])
      .get(key)
      ?.push(value);
  }
  if (byKey.size === 0) return { type };
  const properties = [...byKey].map(([key, values]) => [key, inferJsonSchema(values)] as const);
  return { type, properties: Object.fromEntries(properties) };
}
