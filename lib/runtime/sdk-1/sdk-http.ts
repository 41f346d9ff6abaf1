import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { HandleRequestOptions } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";

export { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
export { toNodeListener } from "../http/node-listener.ts";

export type Serve = (request: Request, options: HandleRequestOptions) => Promise<Response>;

/** This SDK speaks only the revisions up to 2025-11-25. */
export function routeByRevision(_build: () => McpServer, serveOlder: Serve, _bus?: unknown): Serve {
  return serveOlder;
}
