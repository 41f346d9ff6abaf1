import type * as z from "zod";
import type { Call } from "./call.ts";
import { logged } from "./diagnostics.ts";
import type { Front, McpRequest, Result, ToolCall } from "./front.ts";
import { callFor } from "./handler.ts";
import { mendArguments } from "./mend.ts";
import { errorResult } from "./results.ts";
import {
  createMcpServer,
  type McpServer,
  type RegisteredTool,
  type SdkContext,
  type Tool,
} from "./sdk-2/sdk.ts";
import { describeUndeclared, keepingSchema } from "./undeclared.ts";
import type { Serve, SignIn, Visit } from "./visit.ts";

export type ServerDefinition = {
  info: { name: string; version: string; description?: string };
  instructions?: string;
  /** By the name that each file registers. A tool's file is loaded on its first call. */
  tools: Record<string, () => Promise<(server: McpServer) => RegisteredTool>>;
  resources: ((server: McpServer) => void)[];
  prompts: ((server: McpServer) => void)[];
  front?: Front;
  /** A request passes through these in order. */
  features?: Feature[];
  /** Over HTTP. It throws when its settings are missing. */
  signIn?: () => SignIn;
  /** Over HTTP. Left out, each request stands alone. */
  sessions?: (build: () => McpServer) => Serve;
};

export type Exchange = {
  request: McpRequest;
  call: Call;
  server: McpServer;
  definition: ServerDefinition;
  /** The tools that this caller is shown. */
  tools: () => Promise<Tool[]>;
};

export type Feature = {
  /** Runs for each new server, after the registrations. */
  attach?(server: McpServer, definition: ServerDefinition): void;
  /** Stands around the answer to each request. */
  step?(exchange: Exchange, proceed: () => Promise<Result>): Promise<Result>;
  /** Over HTTP, can refuse a request with a status of its own. */
  admit?(visit: Visit, definition: ServerDefinition): Promise<Response | undefined>;
};

type RequestHandler = (request: McpRequest, sdkContext: SdkContext) => Promise<Result>;

/** The tool list as JSON, which `npm run build` computes and writes into the bundle. */
declare const BUILT_TOOL_LIST: string | undefined;

const toolLists = new WeakMap<ServerDefinition, Promise<Tool[]>>();

/** One server serves one connection, which over HTTP is one request. So this does little work. */
export function createServer(
  definition: ServerDefinition,
  besideTools: ("resources" | "prompts")[] = ["resources", "prompts"],
): McpServer {
  const { front, features = [] } = definition;
  const server = createMcpServer(definition.info, definition.instructions);
  const registered = new Map<string, { tool: RegisteredTool; schema?: z.ZodType }>();

  async function answer(
    { request, tools }: Exchange,
    bySdk: () => Promise<Result>,
  ): Promise<Result> {
    if (request.method === "tools/list")
      return { tools: front?.list(await tools()) ?? (await tools()) };
    if (request.method !== "tools/call") return bySdk();
    const asked = request.params as ToolCall;
    const routed = front?.route(asked, await tools()) ?? { call: asked };
    if ("result" in routed) return routed.result;
    const { name, arguments: given } = routed.call;
    const register = Object.hasOwn(definition.tools, name) && (await definition.tools[name]?.());
    if (register && !registered.has(name)) {
      const tool = register(server);
      registered.set(name, { tool, schema: tool.inputSchema as z.ZodType | undefined });
    }
    const { tool, schema } = registered.get(name) ?? {};
    const mended = await mendArguments(given, schema);
    request.params = { ...request.params, name, arguments: mended };
    const keeping = schema && keepingSchema(mended, schema);
    const refusal = keeping && describeUndeclared(mended, schema);
    if (refusal) return errorResult(refusal);
    // It reads every other call as the tool's own schema does, so it can stay.
    if (tool && keeping) tool.inputSchema = keeping;
    return bySdk();
  }

  aroundRequests(server, (handler) => (asked, sdkContext) => {
    // A copy, because the SDK sends the same request through again after it has asked the user.
    const request = { ...asked };
    const call = callFor(sdkContext);
    const exchange = { request, call, server, definition, tools: () => toolList(definition) };
    const run = features.reduceRight(
      (proceed, feature) => () => feature.step?.(exchange, proceed) ?? proceed(),
      () => answer(exchange, () => handler(request, sdkContext)),
    );
    return logged(request, call, run);
  });
  expectTools(server);
  for (const kind of besideTools) {
    for (const register of definition[kind]) register(server);
    if (definition[kind].length > 0)
      server.server.registerCapabilities({ [kind]: { listChanged: false } });
  }
  for (const feature of features) feature.attach?.(server, definition);
  return server;
}

export function toolList(definition: ServerDefinition): Promise<Tool[]> {
  const list =
    toolLists.get(definition) ??
    (typeof BUILT_TOOL_LIST === "string"
      ? Promise.resolve(JSON.parse(BUILT_TOOL_LIST) as Tool[])
      : import("./listing.ts").then(({ listTools }) => listTools(definition)));
  toolLists.set(definition, list);
  return list;
}

/** Wraps each request handler that the SDK installs from now on. */
function aroundRequests(
  server: McpServer,
  wrap: (handler: RequestHandler) => RequestHandler,
): void {
  const protocol = server.server as unknown as {
    setRequestHandler(method: unknown, handler: RequestHandler): void;
  };
  const install = protocol.setRequestHandler.bind(protocol);
  protocol.setRequestHandler = (method, handler) => install(method, wrap(handler));
}

function expectTools(server: McpServer): void {
  // The SDK installs its tool handlers with the first tool, and can do so only before it connects.
  server.registerTool("placeholder", {}, () => ({ content: [] })).remove();
  // Registering a tool on its first call changes nothing that a client has been told.
  server.server.registerCapabilities({ tools: { listChanged: false } });
  server.sendToolListChanged = () => {};
}
