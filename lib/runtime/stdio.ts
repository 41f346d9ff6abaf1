import { PassThrough, Writable } from "node:stream";
import { createServer, type ServerDefinition } from "./dispatch.ts";
import { writeStdout } from "./process.ts";
import { serveStreams } from "./sdk-2/sdk-stdio.ts";

const EXIT_GRACE_MS = 2_000;

export async function serveOverStdio(definition: ServerDefinition): Promise<void> {
  // The transport is not told that input has ended, so that calls in flight are still answered.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const output = new Writable({
    write: (chunk: Buffer, _encoding, done) => void writeStdout(chunk, done),
  });
  // A handler's timer or connection must not keep the server alive once its host has gone.
  process.stdin.once("end", () => setTimeout(() => process.exit(0), EXIT_GRACE_MS).unref());
  process.stdout.once("error", () => process.exit(0));
  await serveStreams(() => createServer(definition), input, output);
}
