import { inspect } from "node:util";
import type { Content } from "../core/context.ts";
import { readEnv } from "../core/environment.ts";
import { toText, wrappers } from "../core/handler.ts";
import { unfinishedLength } from "./mask.ts";
import { maskSecrets, secretSources, secretValues } from "./secrets.ts";
import type { SettingDefinitions } from "../core/settings.ts";

const HOLD_MS = 200;

/** The calls that reached a handler, by their signals. Their errors are masked here. */
export const handled = new WeakSet<AbortSignal>();

/** Masks the secret settings in errors, progress messages, logs and all that is printed. */
export function keepSecrets(definitions: SettingDefinitions): void {
  const names = Object.keys(definitions).filter((name) => definitions[name]?.secret);
  // The tokens that callers sign in with are no settings, since handlers have no use for them.
  names.push("MCP_TOKEN", "MCP_TOKENS");
  secretSources.add(() => names.flatMap((name) => readEnv(name) ?? []));

  wrappers.push((context, _sdkContext, run) => {
    handled.add(context.signal);
    const plain = { ...context };
    context.log = (level, data) => plain.log(level, maskSecrets(toText(data ?? null, inspect)));
    context.progress = (done, total, message) =>
      plain.progress(done, total, message && maskSecrets(message));
    return run().then(maskedIfError, (error: Error) => {
      // An API's error is masked for what was sent to that API. Other secrets would only garble it.
      const { maskedMessage } = Object(error.cause) as { maskedMessage?: string };
      throw maskedMessage === error.message ? error : new Error(maskSecrets(error.message));
    });
  });
  maskStderr();
}

/** Hosts keep stderr in log files, and libraries print whole requests with their headers. */
function maskStderr(): void {
  const write = process.stderr.write.bind(process.stderr);
  const decoder = new TextDecoder();
  // What may be the start of a secret waits a moment for the next write, which may have the rest.
  let held = "";
  // It is kept once it has been shown, so that a rest that comes late is still masked.
  let shown = "";
  let timer: ReturnType<typeof setTimeout> | undefined;
  function showHeld(): void {
    write(held.slice(shown.length));
    shown = held;
  }
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    const text = typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
    const masked = maskSecrets(held + text);
    const start = masked.startsWith(shown) ? shown.length : 0;
    const end = masked.length - unfinishedLength(masked, secretValues());
    [held, shown] = [masked.slice(end), masked.slice(end, start)];
    clearTimeout(timer);
    if (held) timer = setTimeout(showHeld, HOLD_MS);
    return write(masked.slice(start, end), ...(rest as []));
  };
}

/** An error that is returned can quote a secret, just as one that is thrown. */
export function maskedIfError(reply: unknown): unknown {
  if (!(reply as Content | undefined)?.isError) return reply;
  return JSON.parse(toText(reply), (key, value: unknown) =>
    typeof value === "string" && !/^(type|data|blob)$/.test(key) ? maskSecrets(value) : value,
  );
}
