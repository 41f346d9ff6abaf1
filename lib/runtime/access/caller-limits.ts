import { readPositive } from "../core/environment.ts";
import { wrappers } from "../core/handler.ts";
import type { SignIn } from "./sign-in.ts";
import { refuse } from "../http/guards.ts";

/** For each caller, unless CALLER_MAX_RUNNING and CALLER_MAX_PER_MINUTE say otherwise. */
type CallerLimits = { running: number; perMinute: number };

/** Keeps one caller from starving the others. */
export function limitCallers(startSignIn: () => SignIn, defaults: CallerLimits): () => SignIn {
  const perMinute = (): number => readPositive("CALLER_MAX_PER_MINUTE", defaults.perMinute);
  const tooOften = (seconds: number): string =>
    `You have made more than ${perMinute()} calls in a minute (CALLER_MAX_PER_MINUTE), so this one did not run. Try again in ${seconds} seconds.`;
  // Counted apart, because one request can hold a batch of calls.
  const [countRequest, countCall] = [rateCounter(perMinute), rateCounter(perMinute)];
  const running = new Map<string, number>();

  wrappers.push(async ({ caller }, _sdkContext, run) => {
    if (!caller) return run();
    const most = readPositive("CALLER_MAX_RUNNING", defaults.running);
    const count = running.get(caller.id) ?? 0;
    if (count >= most) {
      throw new Error(
        `You have ${most} calls running (CALLER_MAX_RUNNING), so this one did not run. Try again in a few seconds, when one has finished.`,
      );
    }
    const seconds = countCall(caller.id);
    if (seconds > 0) throw new Error(tooOften(seconds));
    running.set(caller.id, count + 1);
    try {
      return await run();
    } finally {
      const left = (running.get(caller.id) ?? 1) - 1;
      if (left > 0) running.set(caller.id, left);
      else running.delete(caller.id);
    }
  });

  return () => {
    const signIn = startSignIn();
    return {
      ...signIn,
      async identify(request) {
        const caller = await signIn.identify(request);
        const seconds = caller instanceof Response ? 0 : countRequest(caller.id);
        if (seconds === 0) return caller;
        return refuse(429, tooOften(seconds), { "retry-after": String(seconds) });
      },
    };
  };
}

/** Counts one more for a caller. It gives the seconds that they must wait, or 0. */
function rateCounter(limit: () => number): (id: string) => number {
  const counts = new Map<string, number>();
  let minuteEnds = 0;
  return (id) => {
    const now = Date.now();
    if (now >= minuteEnds) {
      counts.clear();
      minuteEnds = now + 60_000;
    }
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count > limit() ? Math.ceil((minuteEnds - now) / 1000) : 0;
  };
}
