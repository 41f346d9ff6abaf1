import { maxResultChars } from "../../core/environment.ts";
import { isRecord } from "../json.ts";

/** Keeps only the fields that dotted paths name. A path goes through lists, and "*" is any key. */
export const keepFields = (value: unknown, paths: string[]): unknown => keeperOf(paths)(value);

type Keeper = (value: unknown) => unknown;

function keeperOf(paths: string[]): Keeper {
  // The items of a list repeat their keys, so each key is matched once.
  const byKey = new Map<string, Keeper | undefined>();
  return function keep(value): unknown {
    if (Array.isArray(value)) return value.map(keep);
    if (!isRecord(value)) return value;
    const kept: [string, unknown][] = [];
    for (const key of Object.keys(value)) {
      if (!byKey.has(key)) byKey.set(key, keeperBelow(key, paths));
      const keepBelow = byKey.get(key);
      if (keepBelow) kept.push([key, keepBelow(value[key])]);
    }
    return Object.fromEntries(kept);
  };
}

function keeperBelow(key: string, paths: string[]): Keeper | undefined {
  if (paths.includes(key) || paths.includes("*")) return (whole) => whole;
  // Matched by prefix, because a key such as "@odata.nextLink" has dots of its own.
  const below = [`${key}.`, "*."].flatMap((prefix) =>
    paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)),
  );
  return below.length > 0 ? keeperOf(below) : undefined;
}

/** Whether it has no value at all in it. An empty list is a value. */
export function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 && value.every(isBlank);
  return isRecord(value) && Object.values(value).every(isBlank);
}

export const UNMATCHED = "The request succeeded, but these fields to keep match nothing";

/** Where nothing is kept of the reply or of one of its fields, that would pass for an empty one. */
export function describeUnmatched(value: unknown, kept: unknown, paths: string[]): string[] {
  const fields =
    isRecord(kept) && isRecord(value)
      ? Object.keys(kept).map((key) => [value[key], kept[key]])
      : [];
  if (![[value, kept], ...fields].some(([was, now]) => isBlank(now) && !isBlank(was))) return [];
  const unmatched = paths.filter((path) => isBlank(keepFields(value, [path])));
  const [first] = [value].flat();
  const names = Object.keys(isRecord(first) ? first : {}).slice(0, 30);
  return [
    `${UNMATCHED}: ${unmatched.join(", ")}. ` +
      `The reply's own fields are: ${names.join(", ").slice(0, 1000)}.`,
  ];
}

export const roomForPaths = (): number => Math.min(1500, maxResultChars() / 5);

/** Later items of a list mostly repeat the fields of these. */
const ITEMS_READ = 20;

/** The paths that a caller could choose from a value. The outer ones come first, and fit first. */
export function describeChoice(value: unknown): string {
  const paths = new Set<string>();
  let room = roomForPaths();
  const places: [prefix: string, value: unknown][] = [["", value]];
  for (const [prefix, inner] of places) {
    const items: unknown[] = Array.isArray(inner) ? inner.slice(0, ITEMS_READ) : [inner];
    for (const record of items.filter(isRecord)) {
      for (const [key, item] of Object.entries(record)) {
        const path = prefix + key;
        if (!paths.has(path)) room -= path.length + 2;
        if (room < 0) return `Its paths include: ${[...paths].join(", ")}.`;
        paths.add(path);
        if (typeof item === "object") places.push([`${path}.`, item]);
      }
    }
  }
  return paths.size > 0 ? `Its paths are: ${[...paths].join(", ")}.` : "";
}

/** For a result that is too long. `input` is the one with which the caller chooses fields. */
export function offerChoice(input: string | undefined, value: unknown): string {
  const paths = input && describeChoice(value);
  return paths ? ` More fits when ${input} names only the fields that you need. ${paths}` : "";
}
