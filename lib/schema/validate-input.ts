import type { Lookup } from "./lookup.ts";
import type { Json, Path, Schema } from "./types.ts";
import { NO_SUCH_FIELD, parseValue, type Validation, type ValueIssue } from "./validate.ts";

/** As `parseValue`, for a tool's arguments: a key that would be dropped refuses the call. */
export function parseInput(value: Json, schema: Schema, lookup: Lookup): Validation {
  const { issues, parsed } = parseValue(value, schema, lookup);
  return { issues: issues.length > 0 ? issues : droppedKeys(value, parsed, []), parsed };
}

function droppedKeys(given: unknown, kept: unknown, path: Path): ValueIssue[] {
  if (typeof given !== "object" || !given || typeof kept !== "object" || !kept) return [];
  return Object.entries(given).flatMap(([key, item]) => {
    const place = [...path, Array.isArray(given) ? Number(key) : key];
    return Object.hasOwn(kept, key)
      ? droppedKeys(item, Reflect.get(kept, key), place)
      : { path: place, message: NO_SUCH_FIELD };
  });
}
