// Reads and changes the one place of a JSON value that a dotted path names.
import { isRecord, mapValues } from "../json.ts";

/** Matched by prefix, because a key such as "@odata.nextLink" has dots of its own. */
function firstKeyOf(record: object, path: string): string | undefined {
  if (Object.hasOwn(record, path)) return path;
  return Object.keys(record).find((key) => path.startsWith(`${key}.`));
}

export function valueAt(value: unknown, path: string): unknown {
  if (!path) return value;
  if (!isRecord(value)) return undefined;
  const key = firstKeyOf(value, path);
  return key === undefined ? undefined : valueAt(value[key], path.slice(key.length + 1));
}

/** A copy with another value at a place that exists. */
export function withValue(whole: unknown, path: string, value: unknown): unknown {
  if (!path) return value;
  if (!isRecord(whole)) return whole;
  const key = firstKeyOf(whole, path);
  if (key === undefined) return whole;
  return { ...whole, [key]: withValue(whole[key], path.slice(key.length + 1), value) };
}

/** The later page, with the lists of both: items may refer to others, as to JSON:API's "included". */
export function joinLists(earlier: unknown, later: unknown): unknown {
  if (Array.isArray(earlier) && Array.isArray(later ?? [])) {
    const all = [earlier, later ?? []].flat();
    return [...new Map(all.map((item) => [JSON.stringify(item), item])).values()];
  }
  if (!isRecord(earlier) || !isRecord(later)) return later;
  return mapValues({ ...earlier, ...later }, (_, key) =>
    /^_?links$/.test(key) ? later[key] : joinLists(earlier[key], later[key]),
  );
}
