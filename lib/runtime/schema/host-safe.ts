import { hoistDefinitions, inlineDefinitions, withoutRepeats } from "./definitions.ts";
import { type JsonSchema, mapSubschemas, subschemasOf } from "./subschemas.ts";

export { MAX_SCHEMA_BYTES } from "./definitions.ts";
export type { JsonSchema };

export const REFUSED_AT_ROOT = ["anyOf", "oneOf", "allOf", "not", "if", "then", "else"];
/** Clients check results against these more strictly than Zod does, and would discard good ones. */
const STRICTER_IN_CLIENTS = ["uri", "time"];

/** Rewrites a schema into the form that every major host accepts. What it leaves out is still enforced. */
export function hostSafeSchema(schema: JsonSchema, io: "input" | "output"): JsonSchema {
  const text = JSON.stringify(schema);
  const watchesKeys = text.includes('"unevaluatedProperties":');
  const refers = text.includes('"$ref":');
  const plain = refers ? withoutRepeats(schema) : schema;
  const whole = text.includes('"$id":') ? hoistDefinitions(plain) : plain;
  // A result keeps the fields of every option that it fits, so no option may forbid the others'.
  const joinsOptions =
    io === "output" && /"anyOf":/.test(text) && !/"(oneOf|not|if)":/.test(text) && hasUnion(whole);
  const listed = joinsOptions && !watchesKeys ? opened(whole) : whole;
  const { $schema: _dialect, $defs = {}, ...root } = simplify(listed, io, watchesKeys);
  for (const keyword of REFUSED_AT_ROOT) delete root[keyword];
  return refers ? inlineDefinitions(root, $defs as Record<string, JsonSchema>) : root;
}

/** A schema that is only nullable has no options to join. */
function hasUnion(schema: JsonSchema): boolean {
  const options = Array.isArray(schema.anyOf) ? (schema.anyOf as JsonSchema[]) : [];
  const others = options.filter(({ type }) => type !== "null");
  return others.length > 1 || subschemasOf(schema).some(hasUnion);
}

function opened(schema: JsonSchema): JsonSchema {
  const node = mapSubschemas(schema, opened);
  if (node.additionalProperties === false) delete node.additionalProperties;
  return node;
}

/** Whether model APIs accept a pattern, and read it as JavaScript does. */
export function isPortablePattern(pattern: string): boolean {
  if (/\(\?<?[=!]|\\[pP]\{/.test(pattern)) return false;
  try {
    return ["", "u"].every((flags) => new RegExp(pattern, flags));
  } catch {
    return false;
  }
}

/** With `watchesKeys`, something depends on which keys the other keywords have looked at. */
function simplify(schema: JsonSchema, io: "input" | "output", watchesKeys: boolean): JsonSchema {
  const node = mapSubschemas(schema, (child) => simplify(child, io, watchesKeys));
  const types: unknown[] = Array.isArray(node.type) ? node.type : [node.type];
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (typeof node.pattern === "string" && !isPortablePattern(node.pattern)) delete node.pattern;
  if (io === "output" && STRICTER_IN_CLIENTS.includes(node.format as string)) delete node.format;
  if (types.includes("object")) {
    node.properties ??= {};
    if (JSON.stringify(node.propertyNames) === '{"type":"string"}') delete node.propertyNames;
    if (!watchesKeys && JSON.stringify(node.additionalProperties) === "{}")
      delete node.additionalProperties;
  }
  if (types.includes("array")) {
    // Draft 7 does not know prefixItems, and would read `items: false` as "no items at all".
    if (node.items === false && Array.isArray(node.prefixItems)) {
      node.maxItems = Math.min(node.prefixItems.length, Number(node.maxItems ?? Infinity));
      node.items = {};
    }
    node.items ??= {};
  }
  return node;
}
