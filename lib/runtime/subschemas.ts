export type JsonSchema = Record<string, unknown>;

const ONE_SCHEMA = [
  "items",
  "additionalProperties",
  "propertyNames",
  "contains",
  "not",
  "if",
  "then",
  "else",
  "unevaluatedItems",
  "unevaluatedProperties",
];
const SCHEMA_LISTS = ["anyOf", "oneOf", "allOf", "prefixItems"];
const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs"];

export const isSchema = (value: unknown): value is JsonSchema =>
  typeof value === "object" && value !== null;

export function mapSubschemas(
  schema: JsonSchema,
  change: (child: JsonSchema) => JsonSchema,
): JsonSchema {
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

export function subschemasOf(schema: JsonSchema): JsonSchema[] {
  const children: JsonSchema[] = [];
  mapSubschemas(schema, (child) => {
    children.push(child);
    return child;
  });
  return children;
}
