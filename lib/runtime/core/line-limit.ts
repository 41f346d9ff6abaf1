// For a transport that gives up at 10 MiB, without a word to the client.
import { PassThrough, type Readable, type Writable } from "node:stream";

const MAX_LINE_BYTES = 10_000_000;
const TOO_LONG = { code: -32600, message: "A message is over 10 MB. Send less." };

/** Passes on whole lines, and answers one that is too long itself. */
export function withLineLimit([input, output]: [Readable, Writable]): [Readable, Writable] {
  const passed = new PassThrough();
  let unfinished = "";
  input.setEncoding("utf8").on("data", (text: string) => {
    const [first = "", ...others] = text.split("\n");
    const lines = [unfinished + first, ...others];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (Buffer.byteLength(line) < MAX_LINE_BYTES) passed.write(`${line}\n`);
      else refuse(line, output).catch(console.error);
    }
  });
  return [passed, output];
}

async function refuse(line: string, output: Writable): Promise<void> {
  console.error(TOO_LONG.message);
  const { id } = JSON.parse(line) as { id?: unknown };
  if (id === undefined) return;
  output.write(`${JSON.stringify({ jsonrpc: "2.0", id, error: TOO_LONG })}\n`);
}
