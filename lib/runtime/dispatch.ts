import type { ToolResult } from "./results.ts";
import { createMcpServer, type McpServer, type RegisteredTool, type Tool } from "./sdk-2/sdk.ts";

export type ServerDefinition = {
  info: { name: string; version: string; description?: string };
  instructions?: string;
  /** By the name that each file registers. A tool's file is loaded on its first call. */
  tools: Record<string, () => Promise<(server: McpServer) => RegisteredTool>>;
  resources: ((server: McpServer) => void)[];
  prompts: ((server: McpServer) => void)[];
  front?: Front;
};

type ToolCall = { name: string; arguments?: unknown };

/** Stands before the tools, as search mode does: it lists others, and answers or passes on a call. */
export type Front = {
  list(tools: Tool[]): Tool[];
  route(call: ToolCall, tools: Tool[]): { result: ToolResult } | { call: ToolCall };
};

type McpRequest = { method: string; params?: Partial<ToolCall> };
type RequestHandler = (request: McpRequest, sdkContext: unknown) => unknown;

/** The tool list as JSON, which `npm run build` computes and writes into the bundle. */
declare const BUILT_TOOL_LIST: string | undefined;

const toolLists = new WeakMap<ServerDefinition, Promise<Tool[]>>();

/** One server serves one connection, which over HTTP is one request. So this does little work. */
export function createServer(definition: ServerDefinition): McpServer {
  const server = createMcpServer(definition.info, definition.instructions);
  const registered = new Set<string>();

  beforeRequests(server, async (request, proceed) => {
    const { front } = definition;
    if (request.method === "tools/list") {
      const tools = await toolList(definition);
      return { tools: front?.list(tools) ?? tools };
    }
    if (request.method === "tools/call" && front) {
      const routed = front.route({ name: "", ...request.params }, await toolList(definition));
      if ("result" in routed) return routed.result;
      request.params = { ...request.params, ...routed.call };
    }
    const name = request.params?.name ?? "";
    if (request.method === "tools/call" && Object.hasOwn(definition.tools, name)) {
      const register = await definition.tools[name]?.();
      if (!registered.has(name)) register?.(server);
      registered.add(name);
    }
    return proceed();
  });
  expectTools(server);
  for (const register of [...definition.resources, ...definition.prompts]) register(server);
  return server;
}

function toolList(definition: ServerDefinition): Promise<Tool[]> {
  const list =
    toolLists.get(definition) ??
    (typeof BUILT_TOOL_LIST === "string"
      ? Promise.resolve(JSON.parse(BUILT_TOOL_LIST) as Tool[])
      : import("./listing.ts").then(({ listTools }) => listTools(definition)));
  toolLists.set(definition, list);
  return list;
}

/** Puts a step in front of each request handler that the SDK installs from now on. */
function beforeRequests(
  server: McpServer,
  step: (request: McpRequest, proceed: () => unknown) => Promise<unknown>,
): void {
  const protocol = server.server as unknown as {
    setRequestHandler(method: unknown, handler: RequestHandler): void;
  };
  const install = protocol.setRequestHandler.bind(protocol);
  protocol.setRequestHandler = (method, handler) =>
    install(method, (request, sdkContext) => step(request, () => handler(request, sdkContext)));
}

function expectTools(server: McpServer): void {
  // The SDK installs its tool handlers with the first tool, and can do so only before it connects.
  server.registerTool("placeholder", {}, () => ({ content: [] })).remove();
  // Registering a tool on its first call changes nothing that a client has been told.
  server.server.registerCapabilities({ tools: { listChanged: false } });
  server.sendToolListChanged = () => {};
}
