// Judges a value with what a generated server runs: its Zod schema, and the runtime around that.
import * as z from "zod";
import { withDates } from "../runtime/schema/dates.ts";
import { expectedForm } from "../runtime/schema/formats.ts";
import { withEveryOption } from "../runtime/schema/output-unions.ts";
import {
  isUnknownKey,
  parseArguments,
  type Parsed,
  refuseUnknown,
} from "../runtime/schema/schemas.ts";
import { isObject } from "./json.ts";
import { type Lookup, lookupIn } from "./lookup.ts";
import { toZod } from "./to-zod.ts";
import type { Json, JsonObject, NamedSchema, Path, Schema, StringFormat } from "./types.ts";

/** `message` is a sentence about the value at `path`. */
export type ValueIssue = { path: Path; message: string };

export type Validation = {
  issues: ValueIssue[];
  /** What is passed on: mended, with defaults filled in, and an output's other keys dropped. */
  parsed: Json | undefined;
};

/** A call's arguments are mended. They, and any part of them, may hold no undeclared key. */
export type Role = "arguments" | "part" | "output";

/** With no role, this is the schema's own verdict. */
export function parseValue(value: Json, schema: Schema, lookup: Lookup, role?: Role): Validation {
  return (
    attempt(() => parse(value, toZod(schema, lookup), role)) ??
    refused("Its schema is broken, or refers to itself without end.")
  );
}

/** Why a schema refuses a value. Empty when it accepts it. */
export function validateValue(
  value: Json,
  schema: Schema,
  schemas: readonly NamedSchema[],
  role?: Role,
): ValueIssue[] {
  return parseValue(value, schema, lookupIn(schemas), role).issues;
}

export function accepts(schema: Schema, value: Json, lookup: Lookup): boolean {
  return attempt(() => toZod(schema, lookup).safeParse(value).success) ?? false;
}

/** Undefined when a half-made schema throws. */
function attempt<Verdict>(judge: () => Verdict): Verdict | undefined {
  // Zod would compile each new object schema with eval.
  const { jitless } = z.config();
  z.config({ jitless: true });
  try {
    return judge();
  } catch {
    return undefined;
  } finally {
    z.config({ jitless });
  }
}

/** An issue with its place in front, as in "items[0].name: Invalid input". */
export function describeIssue({ path, message }: ValueIssue): string {
  const steps = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`));
  return path.length > 0 ? `${steps.join("").replace(/^\./, "")}: ${message}` : message;
}

const refused = (message: string): Validation => ({
  issues: [{ path: [], message }],
  parsed: undefined,
});

function parse(value: Json, schema: z.ZodType, role: Role | undefined): Validation {
  if (!role) return validation(read(value, schema));
  if (role === "output") return validation(read(value, withDates(withEveryOption(schema))));
  const closed = refuseUnknown(schema);
  let parsed = read(value, closed);
  if (parsed.issues && role === "arguments" && isObject(value))
    parsed = parseArguments(closed, value) as Parsed;
  const unknown = parsed.issues?.find(isUnknownKey);
  return unknown ? refused(unknown.message) : validation(parsed);
}

function read(value: Json, schema: z.ZodType): Parsed {
  const { data, error } = schema.safeParse(value);
  return error ?? { value: data as JsonObject };
}

function validation(parsed: Parsed): Validation {
  return parsed.issues
    ? { issues: (parsed.issues as z.core.$ZodIssue[]).flatMap(explained), parsed: undefined }
    : { issues: [], parsed: parsed.value as Json };
}

const FORMATS = new Map<string, StringFormat>([
  ...(["email", "url", "date", "time", "duration", "ipv4", "ipv6", "base64"] as const).map(
    (format) => [format, format] as const,
  ),
  ["guid", "uuid"],
  ["datetime", "date-time"],
]);

/** Zod's own words, but for a format and a union, of which it only says "Invalid". */
function explained(issue: z.core.$ZodIssue): ValueIssue[] {
  const path = issue.path as Path;
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    const options = issue.errors.map((issues) => issues.flatMap(explained));
    const fewest = Math.min(...options.map(({ length }) => length));
    const reasons = options
      .filter(({ length }) => length === fewest)
      .map((issues) => issues.map(describeIssue).join(" "));
    return [{ path, message: `Fits no option. ${[...new Set(reasons)].join(" Or: ")}` }];
  }
  const format = issue.code === "invalid_format" && FORMATS.get(issue.format);
  return [{ path, message: (format ? expectedForm(format) : issue.message).replace(/\.?$/, ".") }];
}
