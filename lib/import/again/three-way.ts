import { asObject } from "../../schema/json.ts";
import { baseOf, impliedAt, markOf, partsOf, placeOf } from "./marks.ts";

/** `clashes` name the parts that both sides changed. There the project's value stays. */
export type Merged<Item> = { item: Item; clashes: string[] };

const UNSPOKEN = new Set(["fields", "schema", "parameters", "credentials"]);

const spoken = (keys: string[]): string =>
  keys.flatMap((key) => (UNSPOKEN.has(key) ? [] : key.replace(/^#/, ""))).join(".");

/** Makes in the project's item the changes between two imports of it. It keeps its name. */
export function mergeItem<Item extends { name: string }>(
  marks: string,
  own: Item,
  fresh: Item,
): Merged<Item> {
  const base = baseOf(marks);
  const clashes: string[] = [];

  function merge(
    place: string,
    keys: string[],
    ours: unknown,
    theirs: unknown,
    implied?: unknown,
  ): unknown {
    const [was, key = ""] = [base(place) ?? markOf(implied), keys.at(-1)];
    // Clients call a tool by its name, and .env files hold a setting's.
    if (place === "/name" || markOf(theirs) === was || markOf(theirs) === markOf(ours)) return ours;
    if (place !== "" && markOf(ours) === was) return theirs;

    const [ourParts, theirParts] = [partsOf(key, ours), partsOf(key, theirs)];
    if (!ourParts || !theirParts || ourParts.get("type") !== theirParts.get("type")) {
      clashes.push(spoken(keys));
      return ours;
    }
    const isList = Array.isArray(ours);
    const labels = new Set(isList ? ours.map(labelOf) : []);
    const parts = inOrder([...ourParts.keys()], [...theirParts.keys()]).flatMap((name) => {
      const [at, our, their] = [placeOf(place, name), ourParts.get(name), theirParts.get(name)];
      // The owner was ahead of the description, and added it by hand.
      if (our === undefined && labels.has(labelOf(their))) return [];
      const part = merge(
        at,
        [...keys, name],
        our,
        their,
        impliedAt(place, name, was && ourParts.get("id")),
      );
      return part === undefined ? [] : [[name, part] as const];
    });
    return isList ? parts.map(([, part]) => part) : Object.fromEntries(parts);
  }

  const item = merge("", [], own, fresh) as Item;
  return { item: markOf(item) === markOf(own) ? own : item, clashes };
}

function labelOf(item: unknown): string {
  const { name, in: place } = asObject(item);
  return JSON.stringify([place, name]);
}

/** Our order, with each key that only they have after the one that it follows for them. */
function inOrder(ours: string[], theirs: string[]): string[] {
  const followers = new Map<string | undefined, string[]>(ours.map((key) => [key, []]));
  followers.set(undefined, []);
  let anchor: string | undefined;
  for (const key of theirs) {
    if (followers.has(key)) anchor = key;
    else followers.get(anchor)?.push(key);
  }
  return [undefined, ...ours].flatMap((key) => [key ?? [], followers.get(key) ?? []].flat());
}
