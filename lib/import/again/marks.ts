import { memoize } from "../../memo.ts";
import { isObject } from "../../schema/json.ts";

// A project remembers an import as a hash of each part's place and value. That is enough to tell
// which side changed a part, and keeps no copy of text that its owner has since removed.

const WIDTH = 5;

/** FNV-1a. An import hashes tens of thousands of short texts, and none is a secret. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  const bytes = String.fromCharCode(
    hash & 255,
    (hash >>> 8) & 255,
    (hash >>> 16) & 255,
    hash >>> 24,
  );
  return btoa(bytes).slice(0, WIDTH);
}

const markOfObject = memoize((value: object): string => {
  const parts = Object.entries(value)
    .filter(([, part]) => part !== undefined)
    .map(([key, part]) => `${key}:${markOf(part)}`);
  return shortHash(Array.isArray(value) ? `[${parts.join()}` : `{${parts.sort().join()}`);
});

/** The same for values that are equal as JSON. */
export function markOf(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  const isNested = typeof value === "object" && value !== null;
  return isNested ? markOfObject(value) : shortHash(JSON.stringify(value));
}

const KEYED_LISTS = new Set(["fields", "parameters", "credentials"]);
const WHOLE = new Set(["annotations", "default", "statedDefault", "value", "also", "jsonSchema"]);

/** The parts of what stands under a key, or undefined if it is only merged as a whole. */
export function partsOf(key: string, value: unknown): Map<string, unknown> | undefined {
  if (isObject(value)) return WHOLE.has(key) ? undefined : new Map(Object.entries(value));
  if (!Array.isArray(value) || !KEYED_LISTS.has(key)) return undefined;
  // The sign keeps a field that is named "default" from being taken for that keyword.
  return new Map(value.map((item: { id: string }) => [`#${item.id}`, item]));
}

export const placeOf = (parent: string, key: string): string => `${parent}/${key}`;

/** Most inputs and parameters are named as their id, which then needs no mark. */
export const impliedAt = (parent: string, key: string, id: unknown): unknown =>
  parent !== "" && (key === "name" || key === "input") ? id : undefined;

export function marksOf(item: object): string {
  const marks: string[] = [];
  function visit(place: string, key: string, value: unknown): void {
    if (value === undefined || key === "id") return;
    marks.push(shortHash(place) + markOf(value));
    const parts = partsOf(key, value);
    for (const [name, part] of parts ?? []) {
      if (part !== impliedAt(place, name, parts?.get("id")))
        visit(placeOf(place, name), name, part);
    }
  }
  visit("", "", item);
  // The order of an object's keys must not show.
  return marks.sort().join("");
}

/** The mark that a place had when it was imported. The item itself is at "". */
export type Base = (place: string) => string | undefined;

export function baseOf(marks: string): Base {
  const byPlace = new Map<string, string>();
  for (let at = 0; at < marks.length; at += 2 * WIDTH) {
    byPlace.set(marks.slice(at, at + WIDTH), marks.slice(at + WIDTH, at + 2 * WIDTH));
  }
  return (place) => byPlace.get(shortHash(place));
}

export const isEdited = (item: object, marks: string): boolean =>
  markOf(item) !== baseOf(marks)("");
