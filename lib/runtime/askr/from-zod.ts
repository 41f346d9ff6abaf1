import type { JsonSchema, ObjectSchema } from "@askrjs/schema";
import type * as z from "zod";
import { TOOL_ERROR } from "../adapter/ask.ts";
import { listSchema } from "../schema/list-schema.ts";
import {
  isUnknownKey,
  parseArguments,
  type Parsed as Read,
  refuseUnknown,
} from "../schema/schemas.ts";

type Fields = Record<string, unknown>;
type Parsed<Data extends Fields> = ReturnType<ObjectSchema<Data>["safeParse"]>;

/** A tool's input for Askr. */
export function inputFrom<Data extends Fields>(schema: z.ZodType<Data>): ObjectSchema<Data> {
  return fromZod(schema, "input", (value) => parseArguments(refuseUnknown(schema), value));
}

/** A prompt's arguments for Askr. */
export function argumentsFrom<Data extends Fields>(schema: z.ZodType<Data>): ObjectSchema<Data> {
  return fromZod(schema, "input", (value) => parseArguments(schema, value));
}

/** The handler's output has been read by now, so it is checked and passed on as it is. */
export function outputFrom(schema: z.ZodType): ObjectSchema {
  return fromZod(schema, "output", (value) => schema.safeParse(value).error ?? { value });
}

function forAskr<Data extends Fields>(read: Read): Parsed<Data> {
  if (!read.issues) return { success: true, data: read.value as Data };
  const issues = read.issues.map((issue) => ({
    code: isUnknownKey(issue) ? TOOL_ERROR : "invalid",
    message: issue.message,
    path: issue.path.map((key) => (typeof key === "number" ? key : String(key))),
  }));
  return { success: false, issues };
}

/** Askr's schema.raw would add $schema, which some hosts refuse, and convert every schema at start-up. */
function fromZod<Data extends Fields>(
  schema: z.ZodType,
  io: "input" | "output",
  read: (value: Fields) => Read | Promise<Read>,
): ObjectSchema<Data> & { toJSON(): undefined } {
  let listed: JsonSchema | undefined;
  return {
    kind: "object",
    get jsonSchema() {
      return (listed ??= listSchema(schema, io));
    },
    safeParse: (value) => forAskr<Data>(read((value ?? {}) as Fields) as Read),
    // Askr lists every option as it was given, so each schema would be sent twice.
    toJSON: () => undefined,
  };
}
