// How a tool's schemas face hosts: what is listed, and how arguments are read.
import * as z from "zod";

type Side = "input" | "output";
type Fields = Record<string, unknown>;
type Issue = { message: string; path: PropertyKey[]; keys?: string[] };
type Standard = Pick<z.ZodType, "~standard">;
export type Parsed = { value: Fields; issues?: undefined } | { issues: Issue[] };
type Parsing = Parsed | Promise<Parsed>; // A promise only where a check is asynchronous.

/** Where a definition holds the schemas that read the given value. A pipe's `out` reads another. */
const PARTS = /^(innerType|element|items|rest|options|valueType|catchall|left|right|in)$/;
/** Hosts add these by themselves: a dummy for a tool with no inputs, and the id that n8n gives a call. */
const FROM_HOSTS = ["random_string", "toolCallId"];

const standards = { input: new WeakMap(), output: new WeakMap() }; // A schema may serve as both.
const closedCopies = new WeakMap<z.ZodType, z.ZodType>();

/** The Standard Schema that stands for a tool's Zod schema. It throws at an unknown argument. */
export function standardOf(schema: unknown, io: Side, convert = listPlain): Standard | undefined {
  if (!(schema instanceof z.ZodType)) return undefined;
  if (standards[io].has(schema)) return standards[io].get(schema) as Standard;
  let listed: Fields | undefined;
  const list = (): Fields => (listed ??= convert(schema, io));
  const standard = { ...schema["~standard"], jsonSchema: { input: list, output: list } };
  if (io === "input") {
    standard.validate = async (value) => {
      const parsed = await parseArguments(refuseUnknown(schema), value as Fields);
      const unknown = parsed.issues?.find(isUnknownKey);
      return unknown ? Promise.reject(new Error(unknown.message)) : parsed;
    };
  }
  return standards[io].set(schema, { "~standard": standard }).get(schema) as Standard;
}

/** Leaves out what hosts refuse, and what says in hundreds of characters what a format says in one. */
export function listPlain(schema: z.ZodType, io: Side): Fields {
  const { $schema: _dialect, ...listed } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema: node }) {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.format) delete node.pattern;
      if (node.format === "uri" && io === "output") delete node.format; // Clients are stricter.
    },
  });
  return listed;
}

/** z.object drops a key that it does not declare, so a misspelled filter would give an unfiltered call. */
export function refuseUnknown(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodCatch) return schema; // Its fallback would replace the whole value.
  if (!closedCopies.has(schema)) {
    const error = (issue: never): unknown => describeUnknown(issue) ?? schema.def.error?.(issue);
    const rule = schema instanceof z.ZodObject && { catchall: schema.def.catchall ?? z.never() };
    closedCopies.set(schema, mapParts(schema, refuseUnknown, { ...rule, error }));
  }
  return closedCopies.get(schema) as z.ZodType;
}

/** A copy of a schema, with `more` in its definition and each schema directly inside it changed. */
export function mapParts(schema: z.ZodType, map: typeof refuseUnknown, more = {}): z.ZodType {
  const def = z.util.mergeDefs(schema.def, more);
  if (schema instanceof z.ZodLazy)
    return z.lazy(() => map(def.getter())).check(...(def.checks ?? []));
  for (const [key, part] of Object.entries(schema.def))
    if (part && PARTS.test(key)) def[key] = Array.isArray(part) ? part.map(map) : map(part);
  if (schema instanceof z.ZodPreprocess) def.out = map(def.out);
  if (!(schema instanceof z.ZodObject)) return schema.clone(def);
  // Read late, because an object may contain itself.
  const get = (): unknown =>
    Object.fromEntries(Object.entries(schema.shape).map(([key, part]) => [key, map(part)]));
  return schema.clone(Object.defineProperty(def, "shape", { get }));
}

export const isUnknownKey = ({ message }: Issue): boolean => message.startsWith("Unknown argument");

function describeUnknown(issue: z.core.$ZodRawIssue): string | undefined {
  const { path = [] } = issue;
  if (issue.code === "invalid_union") {
    const message = issue.errors.find((issues) => issues.every(isUnknownKey))?.[0]?.message;
    return message && path.length > 0 ? `${message} That is in "${path.join(".")}".` : message;
  }
  if (issue.code !== "unrecognized_keys" || !(issue.inst instanceof z.ZodObject)) return undefined;
  const named = issue.keys.slice(0, 10).map((key) => `"${[...path, key.slice(0, 100)].join(".")}"`);
  const declared = nearestFirst(Object.keys(issue.inst.shape), issue.keys[0]?.slice(0, 100));
  const holder = path.length > 0 ? `"${path.join(".")}"` : "It";
  return `Unknown argument${named.length > 1 ? "s" : ""} ${named.join(", ")}, so the tool did not run. ${holder} takes ${declared.join(", ") || "no arguments"}.`;
}

/** By the share of letter pairs in common, which survives a typo, another case and a lost prefix. */
function nearestFirst(names: string[], given = ""): string[] {
  const pairs = Array.from(given.toLowerCase().matchAll(/(?=(..))/g), ([, pair = ""]) => pair);
  const likeness = (name: string): number =>
    pairs.filter((pair) => name.toLowerCase().includes(pair)).length / (name.length + pairs.length);
  return names.sort((a, b) => likeness(b) - likeness(a));
}

/**
 * Some hosts send numbers, booleans, lists and objects as JSON text, and null for what they mean to
 * leave out. An argument that is refused is read in each of these ways, and kept if that makes it valid.
 */
export function parseArguments(schema: z.ZodType, sent: Fields, read = sent, step = 0): Parsing {
  function mend(parsed: Parsed, way = step): Parsing {
    if (!parsed.issues || way > 2) return parsed;
    const mended = { ...read };
    const extra = parsed.issues.flatMap(({ path, keys = [] }) => (path.length > 0 ? [] : keys));
    for (const key of FROM_HOSTS) if (extra.includes(key)) delete mended[key];
    const refused = new Set(parsed.issues.map((issue) => !isUnknownKey(issue) && issue.path[0]));
    for (const key of Object.keys(sent).filter((key) => refused.has(key)))
      mended[key] = [fromJsonText(read[key]), read[key] ?? undefined, sent[key]][way];
    // A check may be slow or ask a service, so the same arguments are not checked again.
    const isSame = Object.keys(read).every((key) => mended[key] === read[key]);
    return isSame ? mend(parsed, way + 1) : parseArguments(schema, sent, mended, way + 1);
  }
  const given = Object.fromEntries(Object.entries(read).filter(([, value]) => value !== undefined));
  const parsed = schema["~standard"].validate(given) as Parsing;
  return parsed instanceof Promise ? parsed.then(mend) : mend(parsed);
}

function fromJsonText(value: unknown): unknown {
  try {
    return typeof value === "string" && !/^\s*"/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
