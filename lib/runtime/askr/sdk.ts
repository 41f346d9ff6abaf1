import type { McpServer as AskrServer } from "@askrjs/server/mcp";
import type { Call } from "../call.ts";
import type { JsonSchema } from "../host-safe.ts";

/** What `createServer` gives Askr with each request. */
export type Dependencies = { call: Call };

export type McpServer = AskrServer<Dependencies>;

/** The part of Askr's context that the runtime reads. */
export type SdkContext = { dependencies: Dependencies };

export const callOf = ({ dependencies }: SdkContext): Call => dependencies.call;

/** An entry of tools/list. */
export type Tool = {
  name: string;
  title?: string;
  description?: string;
  inputSchema: JsonSchema;
  outputSchema?: JsonSchema;
  annotations?: Record<string, boolean | undefined>;
};
