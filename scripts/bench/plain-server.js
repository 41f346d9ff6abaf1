// A stateless SDK 1 server as people write it by hand: everything is built anew for each request.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import * as z from "zod";

function build() {
  const server = new McpServer({ name: "plain", version: "1.0.0" });
  for (let index = 0; index < Number(process.env.TOOLS); index++) {
    const inputSchema = {
      query: z.string().describe("What to find."),
      limit: z.int().min(1).optional(),
      order: z.enum(["new", "old"]).optional(),
    };
    server.registerTool(`tool_${index}`, { description: "Finds.", inputSchema }, ({ query }) => ({
      content: [{ type: "text", text: query }],
    }));
  }
  return server;
}

async function answer(request, response) {
  const server = build();
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, await json(request));
}

const listener = createServer((request, response) => void answer(request, response));
listener.listen(0, "127.0.0.1", () =>
  console.error(`listening on http://127.0.0.1:${listener.address().port}/mcp`),
);
