const ESCAPE_QUOTE_OR_LONG_NUMBER = /\\.|"|-?\d[\d.eE+-]{15,}/g;

export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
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
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  let inString = false;
  const exact = text.replace(ESCAPE_QUOTE_OR_LONG_NUMBER, (token) => {
    if (token === '"') inString = !inString;
    const wouldRound =
      !inString && /^-?[\d.]+$/.test(token) && Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER;
    return wouldRound ? `"${token}"` : token;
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
 * Makes strings of digits into 64-bit integers, which JSON then carries as numbers. Each path is the
 * keys that lead to one, where "*" is any key and lists need none. With no path, it is the value.
 */
export function int64(value: unknown, ...paths: string[][]): unknown {
  if (Array.isArray(value)) return value.map((item) => int64(item, ...paths));
  if (isRecord(value)) {
    return mapValues(value, (item, key) => {
      const below = paths.filter(([first]) => first === key || first === "*");
      return below.length > 0 ? int64(item, ...below.map((path) => path.slice(1))) : item;
    });
  }
  const isHere = paths.length === 0 || paths.some((path) => path.length === 0);
  return isHere && typeof value === "string" && /^-?\d+$/.test(value) ? BigInt(value) : value;
}
