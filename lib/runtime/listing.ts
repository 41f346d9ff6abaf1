import * as z from "zod";
import type { ServerDefinition } from "./dispatch.ts";
import { hostSafeSchema, type JsonSchema } from "./host-safe.ts";
import { createMcpServer, type Tool } from "./sdk-2/sdk.ts";

type Direction = "input" | "output";

/** The answer to tools/list, read from the tools' own files. It runs no handler's module. */
export async function listTools(definition: ServerDefinition): Promise<Tool[]> {
  const server = createMcpServer(definition.info);
  const tools: Tool[] = [];
  for (const [name, load] of Object.entries(definition.tools)) {
    const { title, description, inputSchema, outputSchema, annotations, _meta } = (await load())(
      server,
    );
    try {
      tools.push({
        name,
        title,
        description,
        inputSchema: listSchema(inputSchema ?? z.object({}), "input") as Tool["inputSchema"],
        outputSchema: outputSchema && (listSchema(outputSchema, "output") as Tool["inputSchema"]),
        annotations,
        _meta,
      });
    } catch (cause) {
      throw new Error(`A schema of ${name} cannot be listed as JSON Schema.`, { cause });
    }
  }
  return tools;
}

export function listSchema(schema: unknown, io: Direction): JsonSchema {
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
