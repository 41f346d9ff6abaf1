import {
  inputRequired,
  type InputRequiredResult,
  inputResponse,
} from "@modelcontextprotocol/server";
import type { Answer, Question } from "../features/confirm-question.ts";
import type { McpServer, SdkContext } from "./sdk.ts";

/** A result that puts the question. The SDK then runs the tool's callback again, with the answer. */
export type Asking = InputRequiredResult;

export async function askUser(
  { server }: McpServer,
  { mcpReq }: SdkContext,
  question: Question,
): Promise<{ answer: Answer } | { asking: Asking }> {
  const isCurrent = (server.getNegotiatedProtocolVersion() ?? "") >= "2026-07-28";
  // Revision 2026-07-28 has an error of its own for this, which the SDK sends.
  if (!isCurrent && !server.getClientCapabilities()?.elicitation) return { answer: undefined };
  const answer = inputResponse(mcpReq.inputResponses, "confirm");
  if (answer.kind === "elicit") return { answer };
  return { asking: inputRequired({ inputRequests: { confirm: inputRequired.elicit(question) } }) };
}
