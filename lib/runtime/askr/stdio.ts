import { connectMcpStdio } from "@askrjs/node/mcp";
import type { McpServer } from "@askrjs/server/mcp";
import { withLineLimit } from "../core/line-limit.ts";
import { protocolStreams } from "../core/process.ts";

export function serveOverStdio(createServer: () => McpServer): void {
  const [input, output] = withLineLimit(protocolStreams());
  connectMcpStdio(createServer(), {
    dependencies: undefined,
    input,
    output,
    diagnostics: process.stderr,
    // Askr's defaults refuse a 17th call at once, and a file of more than 1 MiB in an argument.
    maxConcurrency: 1_000,
    maxLineBytes: 10 * 1024 * 1024,
  });
}
