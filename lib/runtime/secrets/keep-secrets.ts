import { inspect } from "node:util";
import type { Content } from "../core/context.ts";
import { readEnv } from "../core/environment.ts";
import { toText, wrappers } from "../core/handler.ts";
import { unfinishedLength } from "./mask.ts";
import { maskSecrets, secretSources, secretValues } from "./secrets.ts";
import type { SettingDefinitions } from "../core/settings.ts";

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

  // Hosts keep stderr in log files, and libraries print whole requests with their headers.
  const write = process.stderr.write.bind(process.stderr);
  const decoder = new TextDecoder();
  let held = "";
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    const text = typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
    const masked = maskSecrets(held + text);
    // What may be the start of a secret waits for the next write, which may have the rest.
    const end = masked.length - unfinishedLength(masked, secretValues());
    held = masked.slice(end);
    return write(masked.slice(0, end), ...(rest as []));
  };
}

/** An error that is returned can quote a secret, just as one that is thrown. */
export function maskedIfError(reply: unknown): unknown {
  if (!(reply as Content | undefined)?.isError) return reply;
  return JSON.parse(toText(reply), (key, value: unknown) =>
    typeof value === "string" && !/^(type|data|blob)$/.test(key) ? maskSecrets(value) : value,
  );
}
