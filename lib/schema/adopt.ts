import { uniqueNames } from "../unique.ts";
import type { NamedSchema, Schema } from "./types.ts";
import { mapChildren, referencesOf } from "./walk.ts";

type Rooted<Root> = { schema: Root; schemas: NamedSchema[] };

/**
 * Makes a schema and its named schemas fit to join others. One that is already there, by name and
 * content, is used in place of a copy. The rest get names and ids that are free.
 */
export function adoptSchemas<Root extends Schema>(
  { schema, schemas }: Rooted<Root>,
  existing: readonly NamedSchema[],
): Rooted<Root> {
  if (schemas.length === 0) return { schema, schemas };
  const byName = new Map(existing.map((named) => [named.name, named]));
  const ids = new Map(schemas.map(({ id, name }) => [id, byName.get(name)?.id ?? id]));
  const renamed = (node: Schema): Schema =>
    node.type === "ref"
      ? { ...node, schemaId: ids.get(node.schemaId) ?? node.schemaId }
      : mapChildren(node, renamed);

  const differs = (named: NamedSchema): boolean =>
    JSON.stringify(renamed(named.schema)) !== JSON.stringify(byName.get(named.name)?.schema);
  const fresh = new Set(schemas.filter(differs));
  // A Set's iterator also visits what is added while it runs.
  for (const { id } of fresh)
    for (const named of schemas) if (referencesOf(named.schema).has(id)) fresh.add(named);

  const added = schemas.filter((named) => fresh.has(named));
  const freeId = uniqueNames(
    "",
    existing.map(({ id }) => id),
  );
  const freeName = uniqueNames("", byName.keys());
  for (const { id } of added) ids.set(id, freeId(id));
  return {
    schema: renamed(schema) as Root,
    schemas: added.map((named) => ({
      id: ids.get(named.id) ?? named.id,
      name: freeName(named.name),
      schema: renamed(named.schema),
    })),
  };
}
