// z.object drops a key that it does not declare, so a misspelled filter would give an unfiltered call.
import type * as z from "zod";
import { closed, closedInside } from "./closed.ts";

type Undeclared = { path: string[]; keys: string[]; declared: string[] };

/** Whether all the keys of a value are declared after all, by a later option of its union. */
type Excuse = (value: object, union: z.core.$ZodType) => boolean;

/** Hosts add these by themselves: a dummy for a tool with no inputs, and the id that n8n gives a call. */
const FROM_HOSTS = ["random_string", "toolCallId"];
const MOST_NAMED = 10;
const LONGEST_KEY = 100;

/** Why a call is refused, where its schema would drop a part of it. */
export function describeUndeclared(given: unknown, schema?: z.core.$ZodType): string | undefined {
  const found =
    schema && findUndeclared(given, schema, [], (value, union) => fits(value, closed(union)));
  if (!found) return undefined;
  const keys = found.keys.slice(0, MOST_NAMED).map((key) => key.slice(0, LONGEST_KEY));
  const names = keys.map((key) => JSON.stringify([...found.path, key].join("."))).join(", ");
  const holder = found.path.length > 0 ? JSON.stringify(found.path.join(".")) : "It";
  const declared = nearestFirst(found.declared, keys).join(", ") || "no arguments";
  return `Unknown argument${keys.length > 1 ? "s" : ""} ${names}, so the tool did not run. ${holder} takes ${declared}.`;
}

/**
 * Zod gives a value to the first option of a union that fits, and drops the keys that only a later one
 * declares. This is a schema that keeps them. Undefined for the usual call, of which nothing is dropped,
 * and which therefore needs no `describeUndeclared`.
 */
export function keepingSchema<Input extends z.core.$ZodType>(
  given: unknown,
  schema: Input,
): Input | undefined {
  return findUndeclared(given, schema, [], () => false) && closedInside(schema);
}

function findUndeclared(
  value: unknown,
  schema: z.core.$ZodType,
  path: string[],
  isExcused: Excuse,
): Undeclared | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const whole = "innerType" in def ? def.innerType : schemaInUse(value, schema);
  if (whole) {
    const found = findUndeclared(value, whole, path, isExcused);
    return found && def.type === "union" && isExcused(value, schema) ? undefined : found;
  }

  if (def.type === "object" && !def.catchall && !Array.isArray(value)) {
    const keys = Object.keys(value).filter(
      (key) => !Object.hasOwn(def.shape, key) && (path.length > 0 || !FROM_HOSTS.includes(key)),
    );
    if (keys.length > 0) return { path, keys, declared: Object.keys(def.shape) };
  }
  for (const [key, item] of Object.entries(value)) {
    const part = typeof item === "object" && schemaOfPart(key, schema);
    const found = part && findUndeclared(item, part, [...path, key], isExcused);
    if (found) return found;
  }
  return undefined;
}

function schemaInUse(value: object, schema: z.core.$ZodType): z.core.$ZodType | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "lazy") return def.getter();
  return def.type === "union" ? def.options.find((option) => fits(value, option)) : undefined;
}

/** Unlike safeParse, this builds no error and does not throw at an asynchronous check. */
function fits(value: object, schema: z.core.$ZodType): boolean {
  const result = schema._zod.run({ value, issues: [] }, {});
  return "issues" in result && result.issues.length === 0;
}

function schemaOfPart(key: string, schema: z.core.$ZodType): z.core.$ZodType | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "object") return Object.hasOwn(def.shape, key) ? def.shape[key] : def.catchall;
  if (def.type === "array") return def.element;
  if (def.type === "tuple") return def.items[Number(key)];
  return def.type === "record" ? def.valueType : undefined;
}

/** By the share of letter pairs in common, which survives a typo, another case and a lost prefix. */
function nearestFirst(names: string[], wanted: string[]): string[] {
  const pairsOf = (name: string): string[] => {
    const letters = ` ${name.toLowerCase().replace(/[-_]/g, "")} `;
    return Array.from({ length: letters.length - 1 }, (_, at) => letters.slice(at, at + 2));
  };
  const likeness = (a: string[], b: string[]): number =>
    a.filter((pair) => b.includes(pair)).length / (a.length + b.length);
  const targets = wanted.map(pairsOf);
  return names
    .map((name) => ({ name, score: Math.max(...targets.map((t) => likeness(pairsOf(name), t))) }))
    .sort((a, b) => b.score - a.score)
    .map(({ name }) => name);
}
