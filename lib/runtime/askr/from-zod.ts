import type { JsonSchema, ObjectSchema } from "@askrjs/schema";
import type * as z from "zod";
import { listSchema } from "../list-schema.ts";
import { parseMended } from "../mend.ts";

/** A tool's input, or a prompt's arguments, for Askr. */
export function inputFrom<Schema extends z.ZodObject>(
  schema: Schema,
): ObjectSchema<z.output<Schema>> {
  return fromZod(schema, "input", (value) => parseMended(value, schema));
}

export function outputFrom(schema: z.ZodObject): ObjectSchema {
  return fromZod(schema, "output", (value) => schema.safeParse(value));
}

/** Askr's schema.raw would add $schema, which some hosts refuse, and convert every schema at start-up. */
function fromZod<Data extends Record<string, unknown>>(
  schema: z.ZodObject,
  io: "input" | "output",
  parse: (value: unknown) => z.ZodSafeParseResult<Data>,
): ObjectSchema<Data> & { toJSON(): undefined } {
  let listed: JsonSchema | undefined;
  return {
    kind: "object",
    get jsonSchema() {
      return (listed ??= listSchema(schema, io));
    },
    safeParse(value) {
      const { data, error } = parse(value);
      if (!error) return { success: true, data };
      const issues = error.issues.map(({ code, message, path }) => ({
        code,
        message,
        path: path.map((key) => (typeof key === "number" ? key : String(key))),
      }));
      return { success: false, issues };
    },
    // Askr lists every option as it was given, so each schema would be sent twice.
    toJSON: () => undefined,
  };
}
