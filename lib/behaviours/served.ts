// A tool as the server offers it. What follows from its options and its API is derived here and
// never saved, so it reaches every tool, also those of a newer description, and can be taken back.
import { memoize } from "../memo.ts";
import type { Api, Behaviour, Project, Tool } from "../project/types.ts";
import { withWholeRequest } from "./graphql/request.ts";
import { servedHttpTool } from "./http/served.ts";

type Serve = (
  tool: Tool,
  bindings: Api["bindings"],
  filesSetting: Api["filesSetting"],
  sdl?: string,
) => Tool;

const asSaved: Serve = (tool) => tool;

const rows: Record<Behaviour, Serve> = {
  code: asSaved,
  fixed: asSaved,
  sql: asSaved,
  http: memoize(servedHttpTool),
  graphql: memoize((tool: Tool, bindings: Api["bindings"], _files?: string, sdl?: string) =>
    servedHttpTool(withWholeRequest(tool, sdl), bindings),
  ),
};

export function servedTool(tool: Tool, apis: readonly Api[]): Tool {
  const api = apis.find(({ id }) => id === tool.request?.apiId);
  return rows[tool.behaviour](tool, api?.bindings, api?.filesSetting, api?.graphql?.schema);
}

const servedList = memoize((tools: readonly Tool[], apis: readonly Api[]): Tool[] =>
  tools.map((tool) => servedTool(tool, apis)),
);

export const servedTools = ({ tools, apis }: Project): Tool[] => servedList(tools, apis);
