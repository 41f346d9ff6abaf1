import type { CompleteRequest, CompleteResult } from "@modelcontextprotocol/server";
import type { McpServer, SdkContext } from "./sdk.ts";

export function handleCompletion(
  { server }: McpServer,
  complete: (params: CompleteRequest["params"], sdkContext: SdkContext) => Promise<CompleteResult>,
): void {
  server.registerCapabilities({ completions: {} });
  server.setRequestHandler("completion/complete", ({ params }, context) =>
    complete(params, context),
  );
}
