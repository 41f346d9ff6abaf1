export const CALLS = ["tools/call", "resources/read", "prompts/get"] as const;

/** One line of JSON for each call. A resource's URI holds its arguments, so it is left out too. */
export async function logged<Result extends Record<string, unknown>>(
  { method, params }: { method: string; params?: Record<string, unknown> },
  { signal, caller }: { signal: AbortSignal; caller?: { id: string } },
  answer: () => Promise<Result>,
): Promise<Result> {
  const start = Date.now();
  let outcome = "error";
  try {
    const result = await answer();
    if (!result.isError) outcome = result.resultType === "input_required" ? "asked" : "ok";
    return result;
  } finally {
    if (signal.aborted) outcome = "cancelled";
    logCall(method, params?.name, { outcome, ms: Date.now() - start, caller: caller?.id });
  }
}

export function logCall(method: string, given: unknown, details: object): void {
  const name = typeof given === "string" ? given.slice(0, 128) : undefined;
  console.error(JSON.stringify({ time: new Date(), method, name, ...details }));
}
