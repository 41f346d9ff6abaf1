export type JsonSchema = Record<string, unknown>;

/** Above this, one host silently drops parts of a schema. */
export const MAX_SCHEMA_BYTES = 5_000;

const ONE_SCHEMA = [
  "items",
  "additionalProperties",
  "propertyNames",
  "contains",
  "not",
  "if",
  "then",
  "else",
];
const SCHEMA_LISTS = ["anyOf", "oneOf", "allOf", "prefixItems"];
const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs"];
const REFUSED_AT_ROOT = ["anyOf", "oneOf", "allOf", "not", "if", "then", "else"];
/** Clients check results against these more strictly than Zod does, and would discard good ones. */
const STRICTER_IN_CLIENTS = ["uri", "time"];

/** Rewrites a schema into the form that every major host accepts. What it leaves out is still enforced. */
export function hostSafeSchema(schema: JsonSchema, io: "input" | "output"): JsonSchema {
  const { $schema: _dialect, $defs = {}, ...root } = simplify(withoutRepeats(schema), io);
  for (const keyword of REFUSED_AT_ROOT) delete root[keyword];
  return inlineDefinitions(root, $defs as Record<string, JsonSchema>);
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

const isSchema = (value: unknown): value is JsonSchema =>
  typeof value === "object" && value !== null;

function mapSubschemas(schema: JsonSchema, change: (child: JsonSchema) => JsonSchema): JsonSchema {
  const apply = (child: unknown): unknown => (isSchema(child) ? change(child) : child);
  const mapped = { ...schema };
  for (const [keyword, value] of Object.entries(schema)) {
    if (ONE_SCHEMA.includes(keyword)) mapped[keyword] = apply(value);
    else if (SCHEMA_LISTS.includes(keyword) && Array.isArray(value))
      mapped[keyword] = value.map(apply);
    else if (SCHEMA_MAPS.includes(keyword) && isSchema(value)) {
      mapped[keyword] = Object.fromEntries(
        Object.entries(value).map(([key, child]) => [key, apply(child)]),
      );
    }
  }
  return mapped;
}

/** Beside a `$ref` with two notes, such as a description and a default, Zod repeats the whole definition. */
function withoutRepeats(root: JsonSchema): JsonSchema {
  const definitions = (root.$defs ?? {}) as Record<string, JsonSchema>;
  const keywordsAt = (ref: unknown, seen: unknown[] = []): JsonSchema => {
    const definition = definitions[String(ref).replace("#/$defs/", "")];
    if (!definition || seen.includes(ref)) return {};
    return { ...keywordsAt(definition.$ref, [...seen, ref]), ...definition };
  };
  function strip(schema: JsonSchema): JsonSchema {
    if (schema.$id) return schema;
    if (!schema.$ref) return mapSubschemas(schema, strip);
    const shared = keywordsAt(schema.$ref);
    const own = Object.entries(schema).filter(
      ([keyword, value]) =>
        keyword === "$ref" || JSON.stringify(value) !== JSON.stringify(shared[keyword]),
    );
    return mapSubschemas(Object.fromEntries(own), strip);
  }
  return strip(root);
}

function simplify(schema: JsonSchema, io: "input" | "output"): JsonSchema {
  const node = mapSubschemas(schema, (child) => simplify(child, io));
  const types = [node.type].flat();
  if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
  if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
  if (typeof node.pattern === "string" && !isPortablePattern(node.pattern)) delete node.pattern;
  if (io === "output" && STRICTER_IN_CLIENTS.includes(node.format as string)) delete node.format;
  if (types.includes("object")) {
    node.properties ??= {};
    if (JSON.stringify(node.propertyNames) === '{"type":"string"}') delete node.propertyNames;
    if (
      isSchema(node.additionalProperties) &&
      Object.keys(node.additionalProperties).length === 0
    ) {
      delete node.additionalProperties;
    }
  }
  if (types.includes("array")) {
    // Draft 7 does not know prefixItems, and would read `items: false` as "no items at all".
    if (node.items === false && Array.isArray(node.prefixItems)) {
      node.maxItems ??= node.prefixItems.length;
      node.items = {};
    }
    node.items ??= {};
  }
  return node;
}

/**
 * Some hosts lose `$ref`, so definitions are written out where they are used. One stays shared if it
 * is recursive, or if it is repeated in a schema that would otherwise be too large.
 */
function inlineDefinitions(root: JsonSchema, definitions: Record<string, JsonSchema>): JsonSchema {
  const byRef = new Map(
    Object.entries(definitions).map(([name, schema]) => [`#/$defs/${name}`, schema]),
  );
  const uses = new Map<string, number>();
  const recursive = new Set<string>();
  const fullSizes = new Map<string, number>();

  // The size with every definition written out, found without building that: it can be exponential.
  function measure(schema: JsonSchema, within: string[]): number {
    let size = new TextEncoder().encode(JSON.stringify(schema)).length;
    for (const ref of referencesIn(schema)) {
      const definition = byRef.get(ref);
      if (!definition) continue;
      uses.set(ref, (uses.get(ref) ?? 0) + 1);
      if (within.includes(ref)) recursive.add(ref);
      else if (!fullSizes.has(ref)) fullSizes.set(ref, measure(definition, [...within, ref]));
      size += (fullSizes.get(ref) ?? 0) - JSON.stringify({ $ref: ref }).length;
    }
    return size;
  }

  const tooLarge = measure(root, []) >= MAX_SCHEMA_BYTES;
  const isShared = (ref: string): boolean =>
    recursive.has(ref) || (tooLarge && (uses.get(ref) ?? 0) > 1);

  function inline(schema: JsonSchema): JsonSchema {
    if (schema.$id) return schema;
    const { $ref, ...siblings } = schema;
    const definition = byRef.get(String($ref));
    if (!definition) return mapSubschemas(schema, inline);
    // A host that loses the reference should still know an object from a string.
    const { type } = definition;
    const shown = isShared(String($ref))
      ? { ...(type !== undefined && { type }), $ref }
      : inline(definition);
    return { ...shown, ...mapSubschemas(siblings, inline) };
  }

  const shared = Object.entries(definitions).filter(([name]) => isShared(`#/$defs/${name}`));
  const $defs = Object.fromEntries(shared.map(([name, schema]) => [name, inline(schema)]));
  return shared.length > 0 ? { ...inline(root), $defs } : inline(root);
}

function referencesIn(schema: JsonSchema, found: string[] = []): string[] {
  // Below an $id, references point into that sub-schema rather than into the root.
  if (schema.$id) return found;
  if (typeof schema.$ref === "string") found.push(schema.$ref);
  mapSubschemas(schema, (child) => {
    referencesIn(child, found);
    return child;
  });
  return found;
}
