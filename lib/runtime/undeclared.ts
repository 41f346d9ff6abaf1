// z.object drops a key that it does not declare, so a misspelled filter would give an unfiltered call.
import type * as z from "zod";

type Undeclared = { path: string[]; keys: string[]; declared: string[] };

/** Hosts add these by themselves: a dummy for a tool with no inputs, and the id that n8n gives a call. */
const FROM_HOSTS = ["random_string", "toolCallId"];
const MOST_NAMED = 10;
const LONGEST_KEY = 100;

/** Why a call is refused, where its schema would drop a part of it. */
export function describeUndeclared(given: unknown, schema?: z.core.$ZodType): string | undefined {
  const found = schema && findUndeclared(given, schema, []);
  if (!found) return undefined;
  const keys = found.keys.slice(0, MOST_NAMED).map((key) => key.slice(0, LONGEST_KEY));
  const names = keys.map((key) => JSON.stringify([...found.path, key].join("."))).join(", ");
  const holder = found.path.length > 0 ? JSON.stringify(found.path.join(".")) : "It";
  const declared = nearestFirst(found.declared, keys).join(", ") || "no arguments";
  return `Unknown argument${keys.length > 1 ? "s" : ""} ${names}, so the tool did not run. ${holder} takes ${declared}.`;
}

function findUndeclared(
  value: unknown,
  schema: z.core.$ZodType,
  path: string[],
): Undeclared | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const whole = "innerType" in def ? def.innerType : schemaInUse(value, schema);
  if (whole) return findUndeclared(value, whole, path);

  if (def.type === "object" && !def.catchall && !Array.isArray(value)) {
    const keys = Object.keys(value).filter(
      (key) => !Object.hasOwn(def.shape, key) && (path.length > 0 || !FROM_HOSTS.includes(key)),
    );
    if (keys.length > 0) return { path, keys, declared: Object.keys(def.shape) };
  }
  for (const [key, item] of Object.entries(value)) {
    const part = typeof item === "object" && schemaOfPart(key, schema);
    const found = part && findUndeclared(item, part, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

function schemaInUse(value: object, schema: z.core.$ZodType): z.core.$ZodType | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "lazy") return def.getter();
  if (def.type !== "union") return undefined;
  return def.options.find((option) => {
    // Unlike safeParse, this builds no error and does not throw at an asynchronous check.
    const result = option._zod.run({ value, issues: [] }, {});
    return "issues" in result && result.issues.length === 0;
  });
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
