import type { Readable, Writable } from "node:stream";
import { connectMcpStdio } from "@askrjs/node/mcp";
import type { McpServer } from "@askrjs/server/mcp";

export async function serveStreams(
  build: () => McpServer,
  input: Readable,
  output: Writable,
): Promise<void> {
  connectMcpStdio(build(), {
    dependencies: undefined,
    input,
    output,
    diagnostics: process.stderr,
    // Askr's defaults refuse a 17th call at once, and a file of more than 1 MiB in an argument.
    maxConcurrency: 1_000,
    maxLineBytes: 10 * 1024 * 1024,
  });
}
