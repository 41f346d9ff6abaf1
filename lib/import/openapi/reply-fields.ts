import { memoize } from "../../memo.ts";
import { asList, asObject, asText } from "../../schema/json.ts";
import type { Json, JsonObject } from "../../schema/types.ts";
import type { ReplyField } from "../api/description.ts";
import { follow, type OpenApi } from "./document.ts";

/** Deep enough for meta.pagination.links.next. */
const DEEPEST = 4;
const MOST_FIELDS = 200;

/** A schema and all that it is composed of. */
function partsOf(schema: Json | undefined, api: OpenApi, seen = new Set<Json>()): JsonObject[] {
  if (schema === undefined || seen.has(schema) || seen.size > MOST_FIELDS) return [];
  seen.add(schema);
  const part = follow(schema, api, () => {}) ?? {};
  if (!part.allOf && !part.oneOf && !part.anyOf) return [part];
  const inner = [part.allOf, part.oneOf, part.anyOf].flatMap(asList);
  return [part, ...inner.flatMap((each) => partsOf(each, api, seen))];
}

function typeOf({ type, items }: JsonObject): Json | undefined {
  if (items) return "array";
  return (Array.isArray(type) ? type : [type ?? undefined]).find((each) => each !== "null");
}

function fieldAt(path: string, parts: JsonObject[]): ReplyField {
  const about = (): string =>
    parts
      .flatMap(({ description, format, example }) => [description, format, example].map(asText))
      .join(" ");
  return { path, type: asText(parts.map(typeOf).find((type) => type !== undefined)), about };
}

/** What a reply declares outside its lists, outermost first. The reply itself has the path "". */
export function replyFieldsOf(schema: Json, api: OpenApi): ReplyField[] {
  return fieldsBelow(follow(schema, api, () => {}) ?? {}, api);
}

/** Many operations have the same reply. */
const fieldsBelow = memoize((schema: JsonObject, api: OpenApi): ReplyField[] => {
  const places = new Map([["", { parts: partsOf(schema, api), depth: 0 }]]);
  for (const [path, { parts, depth }] of places) {
    if (depth === DEEPEST || places.size > MOST_FIELDS) break;
    for (const [key, child] of parts.flatMap((part) => Object.entries(asObject(part.properties)))) {
      const below = path ? `${path}.${key}` : key;
      if (!places.has(below)) places.set(below, { parts: partsOf(child, api), depth: depth + 1 });
    }
  }
  return [...places].map(([path, { parts }]) => fieldAt(path, parts));
});
