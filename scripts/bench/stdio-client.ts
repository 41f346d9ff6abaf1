import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

export type Ask = (method: string, params?: Record<string, unknown>) => Promise<unknown>;

export const CLIENT = { name: "bench", version: "1.0.0" };

/** Plain lines of JSON, so that a time holds no client's own work. `took` hears each reply's time. */
export async function overStdio(
  { stdin, stdout }: { stdin: Writable; stdout: Readable },
  took?: (ms: number) => void,
): Promise<Ask> {
  const lines = createInterface(stdout)[Symbol.asyncIterator]();
  const send = (message: object): boolean =>
    stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const ask: Ask = async (method, params) => {
    const began = performance.now();
    send({ id: ++id, method, params });
    for (;;) {
      const line = (await lines.next()).value as string;
      const ms = performance.now() - began;
      const reply = JSON.parse(line) as Record<string, unknown>;
      if (reply.id !== id || reply.method) continue;
      took?.(ms);
      return reply.result;
    }
  };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: CLIENT });
  send({ method: "notifications/initialized" });
  return ask;
}
