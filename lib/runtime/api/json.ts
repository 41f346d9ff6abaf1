const ESCAPE_QUOTE_OR_LONG_NUMBER = /\\.|"|-?\d[\d.eE+-]{15,}/g;

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

export function mapValues(
  record: Record<string, unknown>,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}

/** Like `JSON.parse`, but an integer that a number would round becomes a string of its digits. */
export function parseJson(text: string): unknown {
  return /\d{16}/.test(text) ? parseKeeping(text, isUnsafe) : JSON.parse(text);
}

export const isUnsafe = (digits: string): boolean =>
  Math.abs(Number(digits)) > Number.MAX_SAFE_INTEGER;

/** Each long number that `isKept` picks becomes a string of its digits. */
export function parseKeeping(text: string, isKept: (digits: string) => boolean): unknown {
  let inString = false;
  const exact = text.replace(ESCAPE_QUOTE_OR_LONG_NUMBER, (token) => {
    if (token === '"') inString = !inString;
    return !inString && /^-?[\d.]+$/.test(token) && isKept(token) ? `"${token}"` : token;
  });
  return JSON.parse(exact);
}

/** Like `JSON.stringify`, but a bigint is written as a number, with all its digits. */
export function stringifyJson(value: unknown): string {
  const mark = crypto.randomUUID();
  const text = JSON.stringify(value, (_key, item: unknown) =>
    typeof item === "bigint" ? `${mark}${item}${mark}` : item,
  );
  return text.replaceAll(`"${mark}`, "").replaceAll(`${mark}"`, "");
}

/**
 * The keys that lead to a 64-bit integer, where "*" is any key and lists need none. In a recursive
 * value, a list of keys at the end names an outer place whose integers are found here again.
 */
export type Place = (string | string[])[];

type Level = { isInteger?: boolean; below: Map<string, Level>; repeats: Level[] };

/** Makes strings of digits into bigints, which JSON then carries as numbers. With no place, the value. */
export function int64(value: unknown, ...places: Place[]): unknown {
  const root: Level = { isInteger: places.length === 0, below: new Map(), repeats: [] };
  for (const place of places) {
    const outer = place.at(-1);
    if (Array.isArray(outer)) levelAt(root, place).repeats.push(levelAt(root, outer));
    else levelAt(root, place).isInteger = true;
  }
  return withIntegers(value, new Set([root]));
}

function levelAt(root: Level, place: Place): Level {
  return place.reduce((level, key) => {
    if (Array.isArray(key)) return level;
    const next = level.below.get(key) ?? { below: new Map(), repeats: [] };
    level.below.set(key, next);
    return next;
  }, root);
}

function withIntegers(value: unknown, levels: Set<Level>): unknown {
  if (levels.size === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withIntegers(item, levels));
  for (const { repeats } of levels) for (const outer of repeats) levels.add(outer);
  const here = [...levels];
  if (isRecord(value)) {
    return mapValues(value, (item, key) => {
      const next = here.flatMap(({ below }) => [below.get(key) ?? [], below.get("*") ?? []].flat());
      return withIntegers(item, new Set(next));
    });
  }
  const isDigits = typeof value === "string" && /^-?\d+$/.test(value);
  return isDigits && here.some(({ isInteger }) => isInteger) ? BigInt(value) : value;
}
