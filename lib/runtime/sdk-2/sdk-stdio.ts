import type { Readable, Writable } from "node:stream";
import type { McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** Serves whichever protocol revision the client opens with. */
export async function serveStreams(
  build: () => McpServer,
  input: Readable,
  output: Writable,
): Promise<void> {
  serveStdio(build, { transport: new StdioServerTransport(input, output) });
}
