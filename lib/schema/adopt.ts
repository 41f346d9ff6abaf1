import { uniqueNames } from "../unique.ts";
import type { NamedSchema, Schema } from "./types.ts";
import { mapChildren, referencesOf } from "./walk.ts";

export type SchemaAdopter = {
  /** The schema, pointing at the adopted versions of its named schemas. */
  adopt: <Root extends Schema>(read: { schema: Root; schemas: NamedSchema[] }) => Root;
  added: NamedSchema[];
};

/**
 * Lets named schemas join others. One that is already there, by name and content, is used in place
 * of a copy. The rest get names and ids that are free.
 */
export function schemaAdopter(existing: readonly NamedSchema[]): SchemaAdopter {
  const byName = new Map(existing.map((named) => [named.name, named]));
  const freeId = uniqueNames(
    "",
    existing.map(({ id }) => id),
  );
  const freeName = uniqueNames("", byName.keys());
  const added: NamedSchema[] = [];

  const adopt: SchemaAdopter["adopt"] = ({ schema, schemas }) => {
    const ids = new Map(schemas.map(({ id, name }) => [id, byName.get(name)?.id ?? id]));
    const repointed = (node: Schema): Schema =>
      node.type === "ref"
        ? { ...node, schemaId: ids.get(node.schemaId) ?? node.schemaId }
        : mapChildren(node, repointed);

    const differs = (named: NamedSchema): boolean =>
      JSON.stringify(repointed(named.schema)) !== JSON.stringify(byName.get(named.name)?.schema);
    const fresh = new Set(schemas.filter(differs));
    const matching = schemas.filter((named) => !fresh.has(named));
    // A Set's iterator also visits what is added while it runs.
    for (const { id } of fresh)
      for (const named of matching) if (referencesOf(named.schema).has(id)) fresh.add(named);

    for (const { id } of fresh) ids.set(id, freeId(id));
    for (const { id, name, schema: body } of fresh) {
      const adopted = { id: ids.get(id) ?? id, name: freeName(name), schema: repointed(body) };
      byName.set(adopted.name, adopted);
      added.push(adopted);
    }
    return repointed(schema) as typeof schema;
  };
  return { adopt, added };
}
