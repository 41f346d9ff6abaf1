import type * as z from "zod";

type Arguments = Record<string, unknown>;

/**
 * Some hosts send numbers, booleans, arrays and objects as JSON text, and null for what they mean to
 * leave out. An input that would be refused is read that way, where that makes it valid.
 */
export async function mendArguments(given: unknown, schema?: z.ZodType): Promise<unknown> {
  let mended = given;
  for (const mend of mendings(given)) {
    const error = (await schema?.safeParseAsync(mended))?.error;
    if (!error) break;
    mended = mend(mended as Arguments, error);
  }
  return mended;
}

/** Mends and parses in one go, for a caller that validates synchronously. */
export function parseMended<Schema extends z.ZodType>(
  given: unknown,
  schema: Schema,
): z.ZodSafeParseResult<z.output<Schema>> & { mended: unknown } {
  let mended = given;
  let parsed = schema.safeParse(given);
  for (const mend of mendings(given)) {
    if (parsed.success) break;
    mended = mend(mended as Arguments, parsed.error);
    parsed = schema.safeParse(mended);
  }
  return Object.assign(parsed, { mended });
}

/** The steps to try in turn. Each reads the refused arguments another way. */
function mendings(given: unknown): ((mended: Arguments, error: z.ZodError) => Arguments)[] {
  const original = (given ?? {}) as Arguments;
  const isSuspect = (value: unknown): boolean => value === null || fromJsonText(value) !== value;
  if (!Object.values(original).some(isSuspect)) return [];

  const readings = [
    fromJsonText,
    (value: unknown) => value ?? undefined,
    // What is still refused goes back, so that the error speaks of what was sent.
    (_value: unknown, key: string) => original[key],
  ];
  return readings.map((read) => (mended, error) => {
    const refused = new Set(error.issues.map(({ path }) => path[0]));
    const entries = Object.keys(original).map((key) => {
      const value = Object.hasOwn(mended, key) ? mended[key] : undefined;
      return [key, refused.has(key) ? read(value, key) : value] as const;
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  });
}

function fromJsonText(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*([-\d[{]|true|false|null)/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
