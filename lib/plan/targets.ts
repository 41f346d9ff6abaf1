import type { Target } from "../project/types.ts";

export type TargetFacts = {
  id: Target;
  /** Where McpServer, and an SDK's ResourceTemplate, are imported from. */
  serverModule: string;
  /** SDK 1 accepts a z.object for a prompt's arguments, and then fails on every use. */
  promptsTakeShape: boolean;
  /** The oldest Node.js, as major.minor. */
  node: string;
  /** For the generated README. */
  summary: string;
};

// util.parseEnv, which reads .env, came with this release.
const OLDEST_NODE = "20.12";

export const targetFacts: Record<Target, TargetFacts> = {
  "sdk-2": {
    id: "sdk-2",
    serverModule: "@modelcontextprotocol/server",
    promptsTakeShape: false,
    node: OLDEST_NODE,
    summary:
      "version 2 of the MCP TypeScript SDK, and serves protocol revision 2026-07-28 and the older ones",
  },
  "sdk-1": {
    id: "sdk-1",
    serverModule: "@modelcontextprotocol/sdk/server/mcp.js",
    promptsTakeShape: true,
    node: OLDEST_NODE,
    summary: "version 1 of the MCP TypeScript SDK, and serves protocol revisions up to 2025-11-25",
  },
  askr: {
    id: "askr",
    serverModule: "src/runtime/sdk.ts",
    promptsTakeShape: false,
    node: "24.0",
    summary: "Askr, and serves protocol revisions 2025-11-25 and 2025-06-18",
  },
};
