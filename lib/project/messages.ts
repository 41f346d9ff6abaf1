import type { Prompt, PromptMessage } from "./types.ts";

/** A blank message is not sent, since some model APIs refuse one. */
export const sentMessages = ({ messages }: Prompt): PromptMessage[] =>
  messages.filter(({ text }) => text.trim() !== "");
