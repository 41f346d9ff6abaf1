import { createMcpHandler, isLegacyRequest } from "@modelcontextprotocol/server";
import type { HandleRequestOptions, McpServer, ServerEventBus } from "@modelcontextprotocol/server";

export { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
export { toNodeListener } from "../http/node-listener.ts";

export type Serve = (request: Request, options: HandleRequestOptions) => Promise<Response>;
type Build = (method?: unknown) => McpServer;

/** The SDK's handler serves revision 2026-07-28. It would stream every reply of the older ones. */
export function routeByRevision(build: Build, serveOlder: Serve, bus?: unknown): Serve {
  const current = createMcpHandler(
    ({ requestInfo }) => build(requestInfo?.headers.get("mcp-method")),
    // body.ts limits the subscriptions, for each caller.
    { legacy: "reject", maxSubscriptions: Infinity, bus: bus as ServerEventBus },
  );
  return async (request, options) =>
    (await isLegacyRequest(request, options.parsedBody))
      ? serveOlder(request, options)
      : current.fetch(request, options);
}
