import {
  type CompleteRequest,
  CompleteRequestSchema,
  type CompleteResult,
} from "@modelcontextprotocol/sdk/types.js";
import type { McpServer, SdkContext } from "./sdk.ts";

export function handleCompletion(
  { server }: McpServer,
  complete: (params: CompleteRequest["params"], sdkContext: SdkContext) => Promise<CompleteResult>,
): void {
  server.registerCapabilities({ completions: {} });
  server.setRequestHandler(CompleteRequestSchema, ({ params }, context) =>
    complete(params, context),
  );
}
