import type { Readable, Writable } from "node:stream";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

export async function serveStreams(
  build: () => McpServer,
  input: Readable,
  output: Writable,
): Promise<void> {
  await build().connect(new StdioServerTransport(input, output));
}
