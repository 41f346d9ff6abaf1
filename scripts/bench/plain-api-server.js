// The least that a server on SDK 2 can do for a call: one tool, which passes an API's reply on unread.
// It has no time limit, retry, credential, log or check of a request's origin.
import { createServer, get } from "node:http";
import { json, text } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const { PORT, API_BASE_URL } = process.env;
const inputSchema = z.object({ id: z.string() });

async function getRecord({ id }) {
  const reply = await new Promise((resolve) => get(`${API_BASE_URL}/records0/${id}`, resolve));
  return { content: [{ type: "text", text: await text(reply) }] };
}

function build() {
  const server = new McpServer({ name: "plain", version: "1.0.0" });
  server.registerTool("get_record0", { inputSchema }, getRecord);
  return server;
}

async function answer(request, { incoming }) {
  if (request.method !== "POST") return new Response(null, { status: 405 });
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await build().connect(transport);
  return transport.handleRequest(request, { parsedBody: await json(incoming) });
}

if (PORT) createServer(getRequestListener(answer)).listen(Number(PORT), "127.0.0.1");
else serveStdio(build);
