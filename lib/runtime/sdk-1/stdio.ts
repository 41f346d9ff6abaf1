import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { withLineLimit } from "../core/line-limit.ts";
import { protocolStreams } from "../core/process.ts";

export function serveOverStdio(createServer: () => McpServer): void {
  void createServer().connect(new StdioServerTransport(...withLineLimit(protocolStreams())));
}
