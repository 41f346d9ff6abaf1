import { createNodeHandler, type NodeHandler } from "@askrjs/node";

export function toNodeListener(fetch: (request: Request) => Promise<Response>): NodeHandler {
  // The MCP routes check the Host. A check here would also turn a load balancer away from /health.
  return createNodeHandler({ fetch }, { baseUrl: "http://localhost" });
}
