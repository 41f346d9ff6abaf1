import type { Place } from "../../runtime/api/json.ts";
import { isDigits, isLongChoice } from "../../schema/from-json-schema/scalars.ts";
import type { Lookup } from "../../schema/lookup.ts";
import type { Schema } from "../../schema/types.ts";
import { childrenOf } from "../../schema/walk.ts";

/** `within` holds the named schemas around this one, each with the keys that lead to it. */
type Step = { schema: Schema; keys: string[]; within: ReadonlyMap<string, string[]> };

/** Schemas that refer to each other have very many places; the nearest are the ones in use. */
const MOST_PLACES = 64;
const MOST_STEPS = 5000;

const isBigInteger = (schema: Schema): boolean =>
  isLongChoice(schema) || (schema.type === "union" && schema.options.some(isDigits));

/** Finds where a value may hold a 64-bit integer as digits, which JSON must send as a number. */
export function bigIntegerFinder(lookup: Lookup): (schema: Schema) => Place[] {
  const holders = new Map<string, boolean>();
  const byDraft = new Map<string, Place[]>();

  function holdsOne(schemaId: string): boolean {
    const reached = new Set([schemaId]);
    function finds(schema: Schema): boolean {
      if (schema.type === "ref") reached.add(schema.schemaId);
      return isBigInteger(schema) || childrenOf(schema).some((child) => finds(child.schema));
    }
    for (const id of reached) {
      const draft = lookup(id);
      if (holders.get(id) ?? (draft && finds(draft))) {
        holders.set(schemaId, true);
        return true;
      }
    }
    for (const id of reached) holders.set(id, false);
    return false;
  }

  function placesIn(root: Schema): Place[] {
    const places = new Map<string, Place>();
    const add = (place: Place): void => void places.set(JSON.stringify(place), place);
    const steps: Step[] = [{ schema: root, keys: [], within: new Map() }];
    for (const { schema, keys, within } of steps) {
      if (places.size >= MOST_PLACES) break;
      if (isBigInteger(schema)) add(keys);
      else if (schema.type !== "ref") {
        childrenOf(schema).forEach((child, index) =>
          steps.push({ schema: child.schema, keys: [...keys, ...keyOf(schema, index)], within }),
        );
      } else if (holdsOne(schema.schemaId)) {
        const [outer, draft] = [within.get(schema.schemaId), lookup(schema.schemaId)];
        if (outer && outer.length < keys.length) add([...keys, outer]);
        if (!outer && draft && steps.length < MOST_STEPS)
          steps.push({ schema: draft, keys, within: new Map(within).set(schema.schemaId, keys) });
      }
    }
    return [...places.values()];
  }

  return (schema) => {
    if (schema.type !== "ref")
      return isBigInteger(schema) || childrenOf(schema).length > 0 ? placesIn(schema) : [];
    const places = byDraft.get(schema.schemaId) ?? placesIn(schema);
    byDraft.set(schema.schemaId, places);
    return places;
  };
}

function keyOf(parent: Schema, index: number): string[] {
  if (parent.type === "object") return [parent.fields[index]?.name ?? ""];
  return parent.type === "record" ? ["*"] : [];
}
