import { isRecord } from "./json.ts";

/** Keeps only the fields that dotted paths name. A path goes through lists, and "*" is any key. */
export function keepFields(value: unknown, paths: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => keepFields(item, paths));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).flatMap(([key, item]): [string, unknown][] => {
    if (paths.includes(key) || paths.includes("*")) return [[key, item]];
    // Matched by prefix, because a key such as "@odata.nextLink" has dots of its own.
    const below = [`${key}.`, "*."].flatMap((prefix) =>
      paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length)),
    );
    return below.length > 0 ? [[key, keepFields(item, below)]] : [];
  });
  return Object.fromEntries(kept);
}
