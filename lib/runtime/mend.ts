import type * as z from "zod";

type Arguments = Record<string, unknown>;

/**
 * Some hosts send numbers, booleans, arrays and objects as JSON text, and null for what they mean to
 * leave out. An input that would be refused is read that way, where that makes it valid.
 */
export async function mendArguments(given: unknown, schema?: z.ZodType): Promise<unknown> {
  const original = (given ?? {}) as Arguments;
  const isSuspect = (value: unknown): boolean => value === null || fromJsonText(value) !== value;
  if (!schema || !Object.values(original).some(isSuspect)) return given;

  let mended = original;
  const readings = [
    fromJsonText,
    (value: unknown) => value ?? undefined,
    // What is still refused goes back, so that the error speaks of what was sent.
    (_value: unknown, key: string) => original[key],
  ];
  for (const read of readings) {
    const { error } = await schema.safeParseAsync(mended);
    if (!error) break;
    const refused = new Set(error.issues.map(({ path }) => path[0]));
    const entries = Object.keys(original).map((key) => {
      const value = Object.hasOwn(mended, key) ? mended[key] : undefined;
      return [key, refused.has(key) ? read(value, key) : value] as const;
    });
    mended = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  return mended;
}

function fromJsonText(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*([-\d[{]|true|false|null)/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
