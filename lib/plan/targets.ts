import type { Target } from "../project/types.ts";

export type TargetFacts = {
  id: Target;
  /** Where McpServer and ResourceTemplate are imported from. */
  serverModule: string;
  /** SDK 1 accepts a z.object for a prompt's arguments, and then fails on every use. */
  promptsTakeShape: boolean;
  /** For the generated README. */
  summary: string;
};

export const targetFacts: Record<Target, TargetFacts> = {
  "sdk-2": {
    id: "sdk-2",
    serverModule: "@modelcontextprotocol/server",
    promptsTakeShape: false,
    summary:
      "version 2 of the MCP TypeScript SDK, and serves protocol revision 2026-07-28 and the older ones",
  },
  "sdk-1": {
    id: "sdk-1",
    serverModule: "@modelcontextprotocol/sdk/server/mcp.js",
    promptsTakeShape: true,
    summary: "version 1 of the MCP TypeScript SDK, and serves protocol revisions up to 2025-11-25",
  },
};
