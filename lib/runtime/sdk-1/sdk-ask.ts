import type { Answer, Question } from "../features/confirm-question.ts";
import type { McpServer, SdkContext } from "./sdk.ts";

/** This SDK waits for the answer, so no result stands for a question. */
export type Asking = never;

const TIME_TO_ANSWER_MS = 600_000;

export async function askUser(
  { server }: McpServer,
  { requestId, signal }: SdkContext,
  question: Question,
): Promise<{ answer: Answer } | { asking: Asking }> {
  const options = { relatedRequestId: requestId, signal, timeout: TIME_TO_ANSWER_MS };
  return { answer: await server.elicitInput(question, options).catch(() => undefined) };
}
