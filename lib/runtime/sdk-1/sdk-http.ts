import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Serve } from "../visit.ts";

export { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";

/** This SDK speaks only the revisions up to 2025-11-25. */
export function routeByRevision(_build: () => McpServer, serveOlder: Serve, _bus?: unknown): Serve {
  return serveOlder;
}

export function toNodeListener(
  fetch: (request: Request) => Promise<Response>,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return getRequestListener(fetch, { overrideGlobalObjects: false });
}
