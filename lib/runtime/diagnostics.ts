import type { Call } from "./call.ts";
import type { Caller } from "./context.ts";

type Request = { method: string; params?: { name?: unknown } };

const CALLS = ["tools/call", "resources/read", "prompts/get"];

/** One line of JSON for each call. A resource's URI holds its arguments, so it is left out too. */
export function logCall(
  { method, params }: Request,
  outcome: string,
  caller?: Caller,
  ms?: number,
): void {
  if (!CALLS.includes(method)) return;
  const name = typeof params?.name === "string" ? params.name.slice(0, 128) : undefined;
  console.error(
    JSON.stringify({ time: new Date(), method, name, outcome, ms, caller: caller?.id }),
  );
}

export async function logged<Result extends Record<string, unknown>>(
  request: Request,
  { signal, http }: Call,
  answer: () => Promise<Result>,
): Promise<Result> {
  const start = Date.now();
  let outcome = "error";
  try {
    const result = await answer();
    if (!result.isError) outcome = result.resultType === "input_required" ? "asked" : "ok";
    return result;
  } finally {
    logCall(request, signal.aborted ? "cancelled" : outcome, http?.caller, Date.now() - start);
  }
}
