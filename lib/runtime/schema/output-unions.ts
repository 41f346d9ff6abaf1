import * as z from "zod";
import { mapParts } from "./schemas.ts";

type Attempt = { value?: unknown; issues: z.core.$ZodIssue[] };

const copies = new WeakMap<z.ZodType, z.ZodType>();

/** Zod takes the first option of a union that fits. In this copy, no option's fields are dropped. */
export function withEveryOption(schema: z.ZodType): z.ZodType {
  const copy = copies.get(schema) ?? copyOf(schema);
  copies.set(schema, copy);
  return copy;
}

function copyOf(schema: z.ZodType): z.ZodType {
  const copy = mapParts(schema, withEveryOption);
  const isOpen = copy instanceof z.ZodUnion && !(copy instanceof z.ZodDiscriminatedUnion);
  if (!isOpen || copy.def.checks?.length) return copy;
  return z.transform((given, context) => {
    const options = isPlain(given) ? [copy] : (copy.options as z.ZodType[]);
    const { value, issues } = byEveryOption(given, options);
    for (const issue of issues)
      context.issues.push({ ...issue, input: given } as z.core.$ZodRawIssue);
    return value;
  });
}

const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;

function byEveryOption(given: unknown, options: readonly z.ZodType[]): Attempt {
  const attempts: Attempt[] = [];
  for (const option of options) {
    const { data: value, error } = option.safeParse(given);
    if (!error && value === given) return { value, issues: [] };
    attempts.push({ value, issues: error?.issues ?? [] });
  }
  const [nearest = { issues: [] }] = attempts.toSorted((a, b) => a.issues.length - b.issues.length);
  if (nearest.issues.length > 0) return nearest;

  const value = attempts
    .flatMap(({ issues, value }) => (issues.length === 0 ? [value] : []))
    .reduce((kept, more) => joined(kept, more, given));
  // An option that fails only on what would be dropped was meant, so its fault is reported.
  const isDropped = ({ path }: z.core.$ZodIssue): boolean =>
    path.some((_, at) => {
      const keys = path.slice(0, at + 1);
      return partAt(value, keys) === undefined && (partAt(given, keys) ?? null) !== null;
    });
  const meant = attempts.find(({ issues }) => issues.length > 0 && issues.every(isDropped));
  return meant ?? { value, issues: [] };
}

const partAt = (value: unknown, keys: PropertyKey[]): unknown =>
  keys.reduce((part, key) => (part as Record<PropertyKey, unknown> | undefined)?.[key], value);

/** Two readings of `given` as one. The second adds only what was given, and none of its defaults. */
function joined(kept: unknown, more: unknown, given: unknown): unknown {
  if (kept === more || [kept, more, given].some(isPlain)) return kept;
  const inner = (item: unknown, key: PropertyKey): unknown =>
    joined(item, partAt(more, [key]), partAt(given, [key]));
  if (Array.isArray(kept)) return kept.map(inner);
  return Object.fromEntries([
    ...Object.entries(kept as object).map(([key, item]) => [key, inner(item, key)]),
    ...Object.entries(more as object).filter(
      ([key]) => !Object.hasOwn(kept as object, key) && partAt(given, [key]) !== undefined,
    ),
  ]);
}
