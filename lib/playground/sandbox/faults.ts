import { report } from "./page.ts";

/** The code is fine, but the sandbox lacks something that it needs. */
export class NeedsDownload extends Error {}

const NODE_GLOBAL = /^(Buffer|global|setImmediate|clearImmediate) is not defined/;

function whatIsLacking(thrown: Error): string | undefined {
  if (thrown instanceof NeedsDownload) return thrown.message;
  if (thrown instanceof EvalError) return "It evaluates text as code, which the sandbox forbids.";
  if (thrown instanceof TypeError && thrown.message.endsWith(".unref is not a function"))
    return "It uses Node's timers.";
  const name = thrown instanceof ReferenceError && NODE_GLOBAL.exec(thrown.message)?.[1];
  return name ? `It uses Node's ${name}.` : undefined;
}

/** The server passes on only an error's message, so the page hears of its stack from here. */
export function reportAndRethrow(thrown: unknown): never {
  if (thrown instanceof Error) {
    const reason = whatIsLacking(thrown);
    report(
      reason ? { type: "needsDownload", reason } : { type: "thrown", stack: thrown.stack ?? "" },
    );
  }
  throw thrown;
}
