import type { Context, Handler } from "./context.ts";
import { settings } from "./environment.ts";
import { callOf, type SdkContext } from "./sdk-2/sdk.ts";
import { describeError } from "./secrets.ts";

/** Loads a handler's module on its first call, so that starting and building never run it. */
export function lazy<Parameters extends unknown[], Reply>(
  load: () => Promise<{ default: (...parameters: Parameters) => Reply }>,
): (...parameters: Parameters) => Promise<Awaited<Reply>> {
  return async (...parameters): Promise<Awaited<Reply>> =>
    await (await load()).default(...parameters);
}

/** Runs a handler with its context. What it throws goes on with the secrets masked. */
export async function runHandler<Input, Reply>(
  handler: Handler<Input, Reply>,
  input: Input,
  sdkContext: SdkContext,
): Promise<Reply> {
  try {
    return await handler(input, createContext(sdkContext));
  } catch (thrown) {
    throw new Error(describeError(thrown), { cause: thrown });
  }
}

function createContext(sdkContext: SdkContext): Context {
  const { signal, progressToken, notify, log } = callOf(sdkContext);
  // A client that has gone away must not fail the work that reports to it.
  const ignore = (): void => {};
  return {
    signal,
    settings,
    async progress(progress, total, message) {
      if (progressToken === undefined) return;
      const params = { progressToken, progress, total, message };
      await notify({ method: "notifications/progress", params }).catch(ignore);
    },
    async log(level, data) {
      const text = describeError(data);
      console.error(`[${level}] ${text}`);
      await log(level, text).catch(ignore);
    },
  };
}
