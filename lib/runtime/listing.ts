import * as z from "zod";
import type { ServerDefinition } from "./dispatch.ts";
import { listSchema } from "./list-schema.ts";
import { createMcpServer, type Tool } from "./sdk-2/sdk.ts";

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
