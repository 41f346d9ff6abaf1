import type { Lookup } from "../../schema/lookup.ts";
import { isDigits, isLongChoice } from "../../schema/from-json-schema/scalars.ts";
import type { Schema } from "../../schema/types.ts";
import { childrenOf } from "../../schema/walk.ts";

type Place = string[];

/** Schemas that refer to each other have no end of places; the nearest are the ones in use. */
const MOST_PLACES = 64;
const DEEPEST = 16;

/** Finds where a value may hold a 64-bit integer as digits, which JSON must send as a number. */
export function bigIntegerFinder(lookup: Lookup): (schema: Schema) => Place[] {
  const byDraft = new Map<string, Place[]>();

  function placesIn(schema: Schema, depth = 0): Place[] {
    if (schema.type === "ref") {
      const { schemaId } = schema;
      const draft = !byDraft.has(schemaId) && depth < DEEPEST && lookup(schemaId);
      if (draft) byDraft.set(schemaId, []).set(schemaId, placesIn(draft, depth + 1));
      return byDraft.get(schemaId) ?? [];
    }
    if (isLongChoice(schema)) return [[]];
    if (schema.type === "union" && schema.options.some(isDigits)) return [[]];
    const places = childrenOf(schema).flatMap((child, index) => {
      const key =
        schema.type === "object"
          ? schema.fields[index]?.name
          : schema.type === "record"
            ? "*"
            : undefined;
      const below = placesIn(child.schema, depth);
      return key === undefined ? below : below.map((place) => [key, ...place]);
    });
    if (places.length < 2) return places;
    const distinct = new Map(places.map((place) => [JSON.stringify(place), place]));
    return [...distinct.values()].sort((a, b) => a.length - b.length).slice(0, MOST_PLACES);
  }

  return (schema) => placesIn(schema);
}
