import * as z from "zod";
import { hostSafeSchema, type JsonSchema } from "./host-safe.ts";

export function listSchema(schema: unknown, io: "input" | "output"): JsonSchema {
  const converted = z.toJSONSchema(schema as z.ZodType, {
    io,
    override({ zodSchema, jsonSchema }) {
      const definition = zodSchema._zod.def;
      if (definition.type === "string" && "format" in definition) {
        listFormat(definition as z.core.$ZodStringFormatDef, jsonSchema);
      }
      // The options of a discriminated union exclude each other anyway, and some hosts lose oneOf.
      if ("discriminator" in definition && jsonSchema.oneOf) {
        jsonSchema.anyOf = jsonSchema.oneOf;
        delete jsonSchema.oneOf;
      }
    },
  });
  return hostSafeSchema(converted, io);
}

const FORMAT_NAMES: Record<string, string> = { guid: "uuid", url: "uri", datetime: "date-time" };

/** A format's name says in one word what Zod's pattern for it says in hundreds of characters. */
function listFormat(
  { format, checks = [] }: z.core.$ZodStringFormatDef,
  listed: z.core.JSONSchema.BaseSchema,
): void {
  const own = checks
    .map((check) => check._zod.def as z.core.$ZodCheckStringFormatDef)
    .find((check) => check.format === "regex");
  const ownPattern = own?.pattern?.source;
  delete listed.allOf;
  delete listed.pattern;
  delete listed.format;
  if (format === "base64") listed.contentEncoding = format;
  else listed.format = FORMAT_NAMES[format] ?? format;
  if (ownPattern) listed.pattern = ownPattern;
}
