import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isLegacyRequest, type McpServer } from "@modelcontextprotocol/server";

export { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";

type Serve = (request: Request, parsedBody: unknown) => Promise<Response>;

/** The SDK's handler serves revision 2026-07-28. It would stream every reply of the older ones. */
export function routeByRevision(build: () => McpServer, serveOlder: Serve): Serve {
  const current = createMcpHandler(build, { legacy: "reject" });
  return async (request, parsedBody) =>
    (await isLegacyRequest(request, parsedBody))
      ? serveOlder(request, parsedBody)
      : current.fetch(request, { parsedBody });
}

export function toNodeListener(
  fetch: (request: Request) => Promise<Response>,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return toNodeHandler({ fetch });
}
