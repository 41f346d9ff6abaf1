import { inspect } from "node:util";
import type { Context, Handler } from "./context.ts";
import { channelOf, type SdkContext } from "../sdk-2/sdk.ts";

type Run = () => Promise<unknown>;

const ignore = (): void => {};
const show = (value: unknown): string => toText(value ?? null, inspect);

/** Each stands around every handler and those before it, and can add to its context. */
export const wrappers: ((context: Context, sdk: SdkContext, run: Run) => Promise<unknown>)[] = [];

/** Loads a handler's module on its first call, so that starting and building never run it. */
export function lazy<Args extends unknown[], Reply>(
  load: () => Promise<{ default: (...args: Args) => Reply }>,
) {
  return async (...args: Args): Promise<Awaited<Reply>> => await (await load()).default(...args);
}

/** Runs a handler with its context. What it throws is logged, and goes on as a plain error. */
export async function runHandler<Input, Reply>(
  handler: Handler<Input, Reply>,
  input: Input,
  sdkContext: SdkContext,
): Promise<Reply> {
  const channel = channelOf(sdkContext);
  const context: Context = {
    settings: {} as Context["settings"],
    announce: ignore,
    ...channel,
    // A client that has gone away must not fail the work that reports to it.
    progress: (...report) => channel.progress(...report).catch(ignore),
    async log(level, data) {
      console.error(`[${level}] ${show(data)}`);
      await channel.log(level, show(data)).catch(ignore);
    },
  };
  async function run(): Promise<unknown> {
    try {
      return await handler(input, context);
    } catch (thrown) {
      console.error(thrown instanceof Error ? thrown.stack : show(thrown));
      if (thrown instanceof Error && thrown.cause instanceof Error)
        console.error(`Caused by ${thrown.cause.stack}`);
      throw new Error(show(thrown), { cause: thrown });
    }
  }
  const wrapped = wrappers.reduce<Run>((next, wrap) => () => wrap(context, sdkContext, next), run);
  return wrapped() as Promise<Reply>;
}

/** Text as it is, an error as its message, and anything else as JSON. */
export function toText(value: unknown, ifCircular?: (value: unknown) => string): string {
  if (typeof value === "string") return value;
  if (value instanceof Error) {
    // Without its cause, all that fetch says of any failure is "fetch failed".
    const cause = value.cause instanceof Error ? value.cause.message : "";
    return (value.message || value.name) + (value.message.includes(cause) ? "" : `: ${cause}`);
  }
  try {
    return JSON.stringify(value, (_key, item: unknown) => {
      // JSON would write each of these as {}, or throw.
      if (item instanceof Map) return Object.fromEntries(item) as unknown;
      if (item instanceof Set) return [...item] as unknown;
      if (item instanceof Error) return item.message;
      return typeof item === "bigint" ? String(item) : item;
    });
  } catch (error) {
    if (!ifCircular) throw error; // A result such as an HTTP client's would show its headers.
    return ifCircular(value);
  }
}
