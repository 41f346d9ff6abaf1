// For a server with many tools: it lists them from what the build computed, and loads each on its first call.
import type { Call, Result, SearchMode, ToolCall } from "./call.ts";
import type { listPlain } from "../schema/schemas.ts";
import { intercept } from "../sdk-2/sdk-steps.ts";
import { forHosts, McpServer, type RegisteredTool, type Tool } from "../sdk-2/sdk.ts";
import type { ToolLoaders } from "./listing.ts";
import { withNearest } from "./nearest.ts";

type Options = {
  listSchema?: typeof listPlain;
  /** `front` is for one whose list depends on the environment, which the build must not keep. */
  search?: SearchMode<Tool> & { front?(tools: Tool[]): Tool[] };
  /** Gives the tools that a caller may see. */
  shownTo?: (tools: Tool[], call: Call) => Tool[];
};

export type LazyTools = {
  /** Every tool's entry in tools/list. */
  list(): Promise<Tool[]>;
  /** What is listed in their place, if anything is. */
  front(): Promise<Tool[]>;
  /** The tool that a call ends at, directly or through search mode. */
  find(call: ToolCall): Promise<Tool | undefined>;
  attach(server: LazyServer): void;
};

/** The tool list as JSON, which `npm run build` computes and writes into the bundle. */
declare const BUILT_TOOL_LIST: string | undefined;

export class LazyServer extends McpServer {
  isLoading = false;

  /** A tool that is loaded has been in the list all along. */
  override sendToolListChanged(): void {
    if (!this.isLoading) super.sendToolListChanged();
  }
}

export function lazyTools(loaders: ToolLoaders, options: Options = {}): LazyTools {
  const { listSchema, search, shownTo = (tools) => tools } = options;
  /** Even for a file that is loaded, import() takes time. */
  const registers = new Map<string, (server: McpServer) => RegisteredTool>();
  let known: { built?: string; tools: Promise<Tool[]> } | undefined;

  function list(): Promise<Tool[]> {
    const built = typeof BUILT_TOOL_LIST === "string" ? BUILT_TOOL_LIST : undefined;
    if (known && known.built === built) return known.tools;
    const tools = built
      ? Promise.resolve(JSON.parse(built) as Tool[])
      : import("./listing.ts").then(({ listTools }) => listTools(loaders, listSchema));
    known = { built, tools };
    return tools;
  }

  async function find(call: ToolCall): Promise<Tool | undefined> {
    const tools = await list();
    const routed = search?.names.includes(call.name) ? search.route(call, tools) : { call };
    return "call" in routed ? tools.find(({ name }) => name === routed.call.name) : undefined;
  }

  function attach(server: LazyServer): void {
    const loaded = new Set<string>();
    intercept(server, ["tools/list"], async (_request, call, proceed): Promise<Result> => {
      const [own, result] = [shownTo(await list(), call), await proceed()];
      const byHand = (result.tools as Tool[]).filter(({ name }) => !loaded.has(name));
      const twice = byHand.find(({ name }) => Object.hasOwn(loaders, name));
      if (twice) throw new Error(`Tool ${twice.name} is registered by hand and in src/tools.`);
      return { ...result, tools: [...(search?.list(own) ?? own), ...byHand] };
    });
    intercept(server, ["tools/call"], async (request, call, proceed) => {
      // SDK 2 checks a request only after its middleware.
      if (typeof request.params?.name !== "string") return proceed();
      const shown = async (): Promise<Tool[]> => shownTo(await list(), call);
      const routed = search?.names.includes(request.params.name)
        ? search.route(request.params as ToolCall, await shown())
        : { result: await search?.refuse?.(request.params as ToolCall, shown) };
      if ("call" in routed) Object.assign(request.params, routed.call);
      else if (routed.result) return routed.result;
      const { name } = request.params as ToolCall;
      const register =
        registers.get(name) ?? (Object.hasOwn(loaders, name) && (await loaders[name]?.()));
      if (!register) return withNearest(name, proceed(), shown);
      registers.set(name, register);
      if (!loaded.has(name)) {
        server.isLoading = true;
        forHosts(register(server), listSchema);
        server.isLoading = false;
        loaded.add(name);
      }
      return proceed();
    });
  }
  const frontOf = (tools: Tool[]): Tool[] => search?.front?.(tools) ?? search?.list(tools) ?? [];
  return { list, front: async () => frontOf(await list()), find, attach };
}
