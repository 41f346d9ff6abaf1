import type { ContentBlock, Handler, Message } from "./context.ts";
import { runHandler } from "./handler.ts";
import type { SdkContext } from "./sdk-2/sdk.ts";

type PromptResult = { messages: { role: Message["role"]; content: ContentBlock }[] };

export function promptCallback<Arguments>(
  handler: Handler<Arguments, Message[]>,
): (first: unknown, second?: SdkContext) => Promise<PromptResult> {
  return async (first, second) => {
    // The SDK passes only its context to a prompt that declares no arguments.
    const [args, sdkContext] = second ? [first, second] : [{}, first as SdkContext];
    const messages = await runHandler(handler, args as Arguments, sdkContext);
    return {
      messages: messages.map(({ role, content }) => ({
        role,
        content: typeof content === "string" ? { type: "text", text: content } : content,
      })),
    };
  };
}
