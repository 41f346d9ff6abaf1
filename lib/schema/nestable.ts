import { hashText } from "../hash.ts";
import type { JsonObject } from "./types.ts";

/** Keywords that Zod writes itself for an object, and that would be overwritten. */
const WRITTEN_BY_ZOD = ["properties", "required", "additionalProperties"];

/** A self-contained JSON Schema in a form whose meaning holds when it is listed inside another. */
export function nestableJsonSchema(schema: JsonObject): JsonObject {
  const source = JSON.stringify(schema);
  // An $id makes "#" mean this schema rather than the root of the tool's.
  if (/"\$(ref|dynamicRef)":/.test(source))
    return { allOf: [{ $id: `urn:schema:${hashText(source)}`, ...schema }] };
  return WRITTEN_BY_ZOD.some((keyword) => keyword in schema) ? { allOf: [schema] } : schema;
}

/** The schema that `nestableJsonSchema` was given. */
export function unnestedJsonSchema(nested: JsonObject): JsonObject {
  const [inner] = Array.isArray(nested.allOf) ? nested.allOf : [];
  const { $id: _added, ...schema } = { ...(inner as JsonObject) };
  const isWrapper = JSON.stringify(nestableJsonSchema(schema)) === JSON.stringify(nested);
  return isWrapper ? schema : nested;
}
