import { memoize } from "../memo.ts";
import type { NamedSchema, Path, Schema } from "./types.ts";

type Child = { schema: Schema; path: Path };

export function childrenOf(schema: Schema): Child[] {
  switch (schema.type) {
    case "object":
      return schema.fields.map((field, index) => ({
        schema: field.schema,
        path: ["fields", index, "schema"],
      }));
    case "array":
      return [{ schema: schema.items, path: ["items"] }];
    case "tuple":
      return schema.items.map((item, index) => ({ schema: item, path: ["items", index] }));
    case "record":
      return [{ schema: schema.values, path: ["values"] }];
    case "union":
      return schema.options.map((option, index) => ({ schema: option, path: ["options", index] }));
    default:
      return [];
  }
}

/** Visits a schema and everything below it, without following references. */
export function walkSchema(
  schema: Schema,
  visit: (node: Schema, path: Path) => void,
  path: Path = [],
): void {
  visit(schema, path);
  childrenOf(schema).forEach((child) => walkSchema(child.schema, visit, path.concat(child.path)));
}

/** The ids of the named schemas that a schema refers to directly. */
export const referencesOf = memoize((schema: Schema): ReadonlySet<string> => {
  const ids = new Set<string>();
  walkSchema(schema, (node) => {
    if (node.type === "ref") ids.add(node.schemaId);
  });
  return ids;
});

export const schemasById = memoize(
  (schemas: readonly NamedSchema[]): ReadonlyMap<string, NamedSchema> =>
    new Map(schemas.map((named) => [named.id, named])),
);

/** The ids of every named schema that a schema leads to, however indirectly. */
export const reachableFrom = memoize(
  (schema: Schema, schemas: readonly NamedSchema[]): ReadonlySet<string> => {
    const ids = new Set(referencesOf(schema));
    // A Set's iterator also visits what is added while it runs.
    for (const id of ids) {
      const named = schemasById(schemas).get(id);
      if (named) for (const next of referencesOf(named.schema)) ids.add(next);
    }
    return ids;
  },
);

export function isRecursive(named: NamedSchema, schemas: readonly NamedSchema[]): boolean {
  return reachableFrom(named.schema, schemas).has(named.id);
}

/** A copy of a schema with each of its direct children replaced. */
export function mapChildren(schema: Schema, change: (child: Schema) => Schema): Schema {
  switch (schema.type) {
    case "object":
      return {
        ...schema,
        fields: schema.fields.map((field) => ({ ...field, schema: change(field.schema) })),
      };
    case "array":
      return { ...schema, items: change(schema.items) };
    case "tuple":
      return { ...schema, items: schema.items.map((item) => change(item)) };
    case "record":
      return { ...schema, values: change(schema.values) };
    case "union":
      return { ...schema, options: schema.options.map((option) => change(option)) };
    default:
      return schema;
  }
}
