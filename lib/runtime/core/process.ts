import { existsSync, readFileSync } from "node:fs";
import { PassThrough, Writable } from "node:stream";
import { inspect, parseEnv } from "node:util";
import { readEnv, serving } from "./environment.ts";

const writeStdout = process.stdout.write.bind(process.stdout);
const closers: (() => Promise<unknown>)[] = [];
let closing: Promise<unknown> | undefined;

export function prepareProcess(envFile: URL): void {
  serving.mayBypassFetch = true;
  // One stray console.log in a handler or a library would otherwise corrupt the stdio stream.
  process.stdout.write = (...chunk) => process.stderr.write(...(chunk as [string]));
  process.stderr.on("error", () => {}); // Calls go on when nobody reads the log any more.
  process.on("uncaughtException", (error) => void exit(1, inspect(error)));
  // A promise that one handler forgot must not end every other call.
  process.on("unhandledRejection", (reason) => console.error("Unhandled rejection:", reason));
  if (!existsSync(envFile)) return;
  const saved = parseEnv(new TextDecoder().decode(readFileSync(envFile))) as Record<string, string>;
  for (const [name, value] of Object.entries(saved)) process.env[name] = readEnv(name) ?? value;
}

/** The protocol's input and output. */
export function protocolStreams(): [PassThrough, Writable] {
  // A handler's timer or connection must not keep the server alive once its host has gone.
  process.stdin.once("end", () => setTimeout(exit, 2_000).unref());
  for (const event of ["beforeExit", "SIGTERM", "SIGINT"]) process.on(event, () => void exit());
  process.stdout.once("error", () => void exit());
  // The transport is not told that input has ended, so that calls in flight are still answered.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const output = new Writable({ write: (chunk: Buffer, _, done) => void writeStdout(chunk, done) });
  return [input, output];
}

/** Runs `close` once before the process ends, for up to five seconds. */
export const onShutdown = (close: () => unknown): void => void closers.push(async () => close());

export async function exit(code = 0, message?: string): Promise<never> {
  if (message) console.error(message);
  setTimeout(() => process.exit(code), 5_000);
  closing ??= Promise.all(closers.map((close) => close().catch(console.error)));
  await closing;
  process.exit(code);
}
