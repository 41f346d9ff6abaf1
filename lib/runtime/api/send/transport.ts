// Gets a request to the other end at most once, unless it is safe to repeat: redirects and retries.
import { HeaderList } from "./header-list.ts";
import { httpUrl, READING_METHODS, type Outgoing } from "../request/request.ts";
import type { Incoming, Send } from "./wire.ts";

/** What is known so far. The caller reads it also when the exchange throws. */
export type Trace = {
  /** Whether the API has acted on the request. */
  effect: "none" | "possible" | "done";
  /** Where a 303 said that the result is. */
  resultAt?: string;
  /** The origin that a redirect led to, which got no credentials. */
  leftFor?: string;
};

export type Exchange = {
  send: Send;
  signal: AbortSignal;
  /** When the signal times out, as `Date.now()` counts. */
  deadline: number;
  /** Whether the request may be sent again when the API may already have acted on it. */
  isRepeatable: boolean;
  retries?: number;
  trace: Trace;
  /** Gives a copy of the request with its credentials. Never called for another origin. */
  authorize: (request: Outgoing) => Outgoing;
  /** Gives what may go to another origin, or throws. */
  leaveOrigin: (request: Outgoing) => Outgoing | Promise<Outgoing>;
};

const RETRIES = 2;
const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PASSING_FAILURES = new Set([408, 429, 502, 503, 504]);

// By hand, because fetch would carry an API key in a header of its own to any origin.
export async function exchange(first: Outgoing, options: Exchange): Promise<Incoming> {
  const { trace } = options;
  let request = first;
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const response = await withRetries(
      trace.leftFor ? request : options.authorize(request),
      options,
    );
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || !location) return response;
    await response.body?.getReader().cancel();
    if (response.status === 303) trace.resultAt ??= location;
    request = redirected(request, response.status, location);
    if (request.url.origin !== first.url.origin) trace.leftFor = request.url.origin;
    if (trace.leftFor) request = await options.leaveOrigin(request);
  }
  throw new Error(`The API redirected more than ${MAX_REDIRECTS} times.`);
}

async function withRetries(request: Outgoing, options: Exchange): Promise<Incoming> {
  const { signal, trace } = options;
  // An idempotency key does not go to another origin.
  const isRepeatable =
    options.isRepeatable && (!trace.leftFor || READING_METHODS.includes(request.method));
  for (let attempt = 0; ; attempt++) {
    const outcome = await sendOnce(request, options);
    const failed = outcome instanceof Error;
    const wait =
      (failed ? undefined : retryAfter(outcome)) ?? 250 * 2 ** attempt * (1 + Math.random());
    const mayRetry =
      (failed || PASSING_FAILURES.has(outcome.status)) &&
      (isRepeatable || trace.effect !== "possible") &&
      attempt < (options.retries ?? RETRIES) &&
      // A wait that would use up the time limit is pointless: the failure itself says more.
      Date.now() + wait + 500 < options.deadline;
    if (!mayRetry && failed) throw outcome;
    if (!failed) {
      if (!mayRetry) return outcome;
      await outcome.body?.getReader().cancel();
    }
    await sleep(wait, signal);
  }
}

/** Gives the reply, or what went wrong with the connection. */
async function sendOnce(
  request: Outgoing,
  { send, signal, trace }: Exchange,
): Promise<Incoming | Error> {
  signal.throwIfAborted();
  const before = trace.effect;
  if (before === "none") trace.effect = "possible";
  const outcome = await send(request, signal);
  if ("reason" in outcome) {
    if (!outcome.wasOpen) trace.effect = before;
    signal.throwIfAborted();
    const what = outcome.wasOpen ? "No reply came from" : "Could not reach";
    return new Error(`${what} ${request.url.origin}: ${outcome.reason}`);
  }
  if (outcome.ok || outcome.status === 303) trace.effect = "done";
  else if (isDeclined(outcome.status, request.method)) trace.effect = before;
  return outcome;
}

/** Whether the status says that the request was not acted on. */
function isDeclined(status: number, method: string): boolean {
  // Many APIs answer a write that they have carried out with a 302, and some a POST with a 301.
  if (status === 302 || (status === 301 && method === "POST")) return false;
  return (status < 500 && status !== 408) || status === 501;
}

/** In milliseconds. The header holds seconds or a date. */
export function retryAfter({ headers }: { headers: Headers }): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function redirected(request: Outgoing, status: number, location: string): Outgoing {
  const url = httpUrl(location, request.url);
  if (!url) {
    throw new Error("The API redirected to something other than a plain http or https address.");
  }
  const { method } = request;
  if (status === 303 && method !== "HEAD") {
    const headers = new HeaderList(request.headers);
    headers.delete("content-type");
    return { method: "GET", url, headers };
  }
  if (READING_METHODS.includes(method) || isDeclined(status, method)) return { ...request, url };
  throw new Error(
    `The API answered this ${method} with a ${status} redirect to ${url.href}, which was not followed. ` +
      "If the API has moved, correct the base URL or the path.",
  );
}

/** Stops waiting when the signal aborts, and leaves the work itself running. */
export function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

async function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  await unlessAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
