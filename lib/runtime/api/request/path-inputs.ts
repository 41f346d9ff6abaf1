// Lists an upload's input for a path only while the setting that names its folder is set.
import type { SearchMode } from "../../core/call.ts";
import { readEnv } from "../../core/environment.ts";
import type { Tool } from "../../sdk-2/sdk.ts";

/** By the name of their tool. */
type PathInputs = Record<string, { setting: string; inputs: string[] }>;

/** `search` is what else decides how tools are listed. */
export function hideUnusablePaths(
  paths: PathInputs,
  search?: SearchMode<Tool>,
): SearchMode<Tool> & { front(tools: Tool[]): Tool[] } {
  function usable(tool: Tool): Tool {
    const { setting, inputs } = paths[tool.name] ?? {};
    if (!setting || !inputs || readEnv(setting) !== undefined) return tool;
    const { properties = {} } = tool.inputSchema;
    const kept = Object.entries(properties).filter(([name]) => !inputs.includes(name));
    return { ...tool, inputSchema: { ...tool.inputSchema, properties: Object.fromEntries(kept) } };
  }
  // Search mode indexes each new list.
  const lists = new WeakMap<Tool[], Tool[]>();
  const hide = (tools: Tool[]): Tool[] =>
    lists.get(tools) ?? (lists.set(tools, tools.map(usable)).get(tools) as Tool[]);
  return {
    names: search?.names ?? [],
    list: (tools) => hide(search?.list(tools) ?? tools),
    route: (call, tools) => search?.route(call, hide(tools)) ?? { call },
    front: (tools) => search?.list(tools) ?? [],
  };
}
