import type { ContentBlock, Handler, Message } from "./context.ts";
import { runHandler } from "./handler.ts";
import type { SdkContext } from "./sdk-2/sdk.ts";

type PromptResult = { messages: { role: Message["role"]; content: ContentBlock }[] };

export function promptCallback<Arguments>(
  handler: Handler<Arguments, Message[]>,
): (args: Arguments, sdkContext: SdkContext) => Promise<PromptResult> {
  return async (args, sdkContext) => ({
    messages: (await runHandler(handler, args, sdkContext)).map(({ role, content }) => ({
      role,
      content: typeof content === "string" ? { type: "text", text: content } : content,
    })),
  });
}

/** The SDK passes no arguments at all to a prompt that declares none. */
export function promptCallbackWithoutArguments(
  handler: Handler<Record<string, never>, Message[]>,
): (sdkContext: SdkContext) => Promise<PromptResult> {
  return (sdkContext) => promptCallback(handler)({}, sdkContext);
}
