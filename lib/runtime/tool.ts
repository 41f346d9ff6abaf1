import type * as z from "zod";
import type { Handler } from "./context.ts";
import { runHandler } from "./handler.ts";
import { errorResult, type ToolResult, toToolResult } from "./results.ts";
import type { SdkContext } from "./sdk-2/sdk.ts";

/** Makes the SDK's callback from a handler: its value becomes the result, and a throw a tool error. */
export function toolCallback<Input>(
  handler: Handler<Input>,
  outputSchema?: z.ZodObject,
): (input: Input, sdkContext: SdkContext) => Promise<ToolResult> {
  return (input, sdkContext) =>
    runHandler(handler, input, sdkContext).then(
      (reply) => toToolResult(reply, outputSchema),
      (error: Error) => errorResult(error.message),
    );
}
