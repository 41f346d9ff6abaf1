import { limits } from "../limits.ts";
import { memoize } from "../memo.ts";
import { jsonSchemaChecker } from "../runtime/json-schema.ts";
import { discriminatorOf } from "./discriminator.ts";
import { isObject } from "./json.ts";
import type {
  Json,
  JsonObject,
  NamedSchema,
  ObjectSchema,
  Path,
  Primitive,
  Schema,
  UnionSchema,
} from "./types.ts";
import { counted } from "../counted.ts";
import { arrayRules, numberRules, stringRules } from "./value-rules.ts";
import { type Lookup, lookupIn, suppliesDefault } from "./lookup.ts";

/** `message` is a sentence about the value at `path`. It never quotes that value. */
export type ValueIssue = {
  path: Path;
  message: string;
  /** What the value would have to be, when it is of another type altogether. */
  expected?: string;
};

export type Validation = {
  issues: ValueIssue[];
  /** What a handler is given: defaults filled in, and unknown keys dropped. */
  parsed: Json | undefined;
};

/** Why a generated server would refuse a value. Empty when it accepts it. */
export function validateValue(
  value: Json,
  schema: Schema,
  schemas: readonly NamedSchema[],
): ValueIssue[] {
  return parseValue(value, schema, lookupIn(schemas)).issues;
}

/** In a tool's input, a key that would be dropped refuses the call. */
export function parseValue(
  value: Json,
  schema: Schema,
  lookup: Lookup,
  isInput = false,
): Validation {
  const issues: ValueIssue[] = [];
  return { issues, parsed: parse(value, schema, { path: [], via: [], lookup, issues, isInput }) };
}

/** For schemas that are still being read: a named one that is not known yet accepts everything. */
export function accepts(schema: Schema, value: Json, lookup: Lookup): boolean {
  return parseValue(value, schema, (id) => lookup(id) ?? ANY).issues.length === 0;
}

const ANY: Schema = { type: "any" };

/** An issue with its place in front, as in "items[0].name: Is required." */
export function describeIssue({ path, message }: ValueIssue): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return path.length > 0 ? `${steps.join("").replace(/^\./, "")}: ${message}` : message;
}

/** `via` holds the named schemas that were entered for this very value. */
type Place = { path: Path; via: string[]; lookup: Lookup; issues: ValueIssue[]; isInput: boolean };

const inside = (place: Place, key: string | number): Place => ({
  ...place,
  path: [...place.path, key],
  via: [],
});

function report({ path, issues }: Place, ...messages: string[]): undefined {
  for (const message of messages) issues.push({ path, message });
}

const NOUNS = {
  string: "a string",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "an array",
  tuple: "an array",
  object: "an object",
  record: "an object",
};

const MOST_CHOICES_SHOWN = 10;

function oneOf(values: Primitive[]): string {
  const shown = values.slice(0, MOST_CHOICES_SHOWN).map((value) => JSON.stringify(value));
  if (values.length > shown.length) shown.push(`${values.length - shown.length} others`);
  return new Intl.ListFormat("en", { type: "disjunction" }).format(shown) || "one of no values";
}

function reportType({ path, issues }: Place, { nullable }: Schema, wanted: string): undefined {
  const expected = nullable ? `${wanted}, or null` : wanted;
  issues.push({ path, message: `Must be ${expected}.`, expected });
}

function parse(value: Json | undefined, schema: Schema, place: Place): Json | undefined {
  if (place.path.length > limits.nesting)
    return report(place, `Is over the nesting limit of ${limits.nesting} levels.`);
  if (value === undefined && schema.default !== undefined) {
    // As in the printed Zod: only a default with parts is parsed.
    if (typeof schema.default !== "object" || schema.default === null) return schema.default;
    return parse(schema.default, schema, { ...place, isInput: false });
  }
  if (value === null && schema.nullable) return null;
  const parseAt = (key: string | number, item: Json | undefined, child: Schema): Json =>
    parse(item, child, inside(place, key)) ?? null;

  switch (schema.type) {
    case "any":
      return value;
    case "raw":
      checkKeywords(value, schema.jsonSchema, place);
      return value;
    case "union":
      return parseUnion(value, schema, place);
    case "ref": {
      const named = place.via.includes(schema.schemaId) ? undefined : place.lookup(schema.schemaId);
      if (!named) return report(place, "Its named schema is missing, or is defined as itself.");
      return parse(value, named, { ...place, via: [...place.via, schema.schemaId] });
    }
    case "string":
      if (typeof value !== "string") break;
      report(place, ...stringRules(value, schema));
      return value;
    case "number":
    case "integer":
      if (typeof value !== "number") break;
      report(place, ...numberRules(value, schema));
      return value;
    case "boolean":
      if (typeof value !== "boolean") break;
      return value;
    case "enum":
      if (!schema.values.includes(value as Primitive)) break;
      return value;
    case "literal":
      if (value !== schema.value) break;
      return value;
    case "array":
      if (!Array.isArray(value)) break;
      report(place, ...arrayRules(value, schema));
      return value.map((item, index) => parseAt(index, item, schema.items));
    case "tuple": {
      if (!Array.isArray(value)) break;
      const { items } = schema;
      const given = value;
      const least = items.findLastIndex((item) => !suppliesDefault(item, place.lookup)) + 1;
      if (given.length < least || given.length > items.length)
        return report(
          place,
          `Must have ${counted(items.length, "item")}, and has ${given.length}.`,
        );
      return items.map((item, index) => parseAt(index, given[index], item));
    }
    case "record":
      if (!isObject(value)) break;
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, parseAt(key, item, schema.values)]),
      );
    case "object":
      if (!isObject(value)) break;
      return parseObject(value, schema, place);
  }
  if (schema.type === "enum") return reportType(place, schema, oneOf(schema.values));
  if (schema.type === "literal") return reportType(place, schema, oneOf([schema.value]));
  return reportType(place, schema, NOUNS[schema.type]);
}

function parseObject(value: JsonObject, schema: ObjectSchema, place: Place): Json | undefined {
  if (schema.also) checkKeywords(value, schema.also, place);
  const others = new Map(Object.entries(value));
  const entries: [string, Json][] = [];
  for (const { name, optional, schema: child } of schema.fields) {
    const isLeftOut = !others.has(name) && !suppliesDefault(child, place.lookup);
    if (isLeftOut && !optional) report(inside(place, name), "Is required.");
    const item = isLeftOut ? undefined : parse(others.get(name), child, inside(place, name));
    if (item !== undefined) entries.push([name, item]);
    others.delete(name);
  }
  if (schema.unknownKeys === "strict" || (place.isInput && !schema.unknownKeys))
    for (const key of others.keys()) report(inside(place, key), "Is not a field of this object.");
  return Object.fromEntries(schema.unknownKeys === "open" ? [...entries, ...others] : entries);
}

function parseUnion(value: Json | undefined, schema: UnionSchema, place: Place): Json | undefined {
  const attempts: ValueIssue[][] = [];
  for (const option of schema.options) {
    if (value === undefined && !suppliesDefault(option, place.lookup)) continue;
    const issues: ValueIssue[] = [];
    const parsed = parse(value, option, { ...place, issues });
    if (issues.length === 0) return parsed;
    attempts.push(issues);
  }
  const tag = isObject(value) ? discriminatorOf(schema, place.lookup) : undefined;
  const depth = place.path.length;
  const mismatches = attempts.map((issues) =>
    issues.find(({ path, expected }) =>
      tag === undefined ? expected && path.length === depth : path[depth] === tag,
    ),
  );
  // The option that the value was meant for says more than all of them together.
  const [closest] = attempts.filter((_, at) => !mismatches[at]).sort((a, b) => a.length - b.length);
  for (const issue of closest ?? []) place.issues.push(issue);
  if (closest) return undefined;
  const wanted = [...new Set(mismatches.map((issue) => issue?.expected))].join(", or ");
  if (tag === undefined) return reportType(place, schema, wanted || "one of no options");
  return report(inside(place, tag), wanted ? `Must be ${wanted}.` : "Is required.");
}

const checkerOf = memoize((keywords: JsonObject) => jsonSchemaChecker(keywords));

function checkKeywords(value: Json | undefined, keywords: JsonObject, place: Place): void {
  try {
    for (const { path, message } of checkerOf(keywords)(value))
      place.issues.push({ path: [...place.path, ...path], message });
  } catch {
    report(place, "Its JSON Schema is broken, or refers to itself without end.");
  }
}
