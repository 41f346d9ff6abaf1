import * as z from "zod";
import { listPlain } from "../schema/schemas.ts";
import { McpServer, type RegisteredTool, type Tool } from "../sdk-2/sdk.ts";

/** By the name that each file registers. */
export type ToolLoaders = Record<string, () => Promise<(server: McpServer) => RegisteredTool>>;

/** The answer to tools/list, read from the tools' own files. It runs no handler's module. */
export async function listTools(loaders: ToolLoaders, listSchema = listPlain): Promise<Tool[]> {
  const server = new McpServer({ name: "listing", version: "1" });
  const tools: Tool[] = [];
  for (const [name, load] of Object.entries(loaders)) {
    const tool = (await load())(server);
    const { title, description, inputSchema = z.object({}), outputSchema, annotations } = tool;
    try {
      tools.push({
        name,
        title,
        description,
        inputSchema: listSchema(inputSchema as z.ZodType, "input"),
        outputSchema: outputSchema && listSchema(outputSchema as z.ZodType, "output"),
        annotations,
        icons: "icons" in tool ? tool.icons : undefined,
        _meta: tool._meta,
      } as Tool);
    } catch (cause) {
      throw new Error(`A schema of ${name} cannot be listed as JSON Schema.`, { cause });
    }
  }
  return tools;
}
