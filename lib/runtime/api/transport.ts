// Gets a request to the other end and its reply back: redirects, retries and the download limit.
import type { Bytes } from "./bytes.ts";
import { httpUrl, type Outgoing } from "./request.ts";

export type Exchange = {
  signal: AbortSignal;
  /** When the signal times out, as `Date.now()` counts. */
  deadline: number;
  /** How many more times the request may be sent. */
  retries: number;
  /** Gives a copy of the request with its credentials. Never called for another origin. */
  authorize: (request: Outgoing) => Outgoing;
  /** Gives what may go to another origin, or throws. */
  leaveOrigin: (request: Outgoing) => Outgoing;
};

const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PASSING_FAILURES = new Set([408, 429, 502, 503, 504]);

class ConnectionError extends Error {}

export async function exchange(request: Outgoing, options: Exchange): Promise<Response> {
  for (let attempt = 0; ; attempt++) {
    const backoff = 250 * 2 ** attempt * (1 + Math.random());
    // A wait that would use up the time limit is pointless: the failure itself says more.
    const mayRetry = (wait: number): boolean =>
      attempt < options.retries && Date.now() + wait + 500 < options.deadline;
    let wait = backoff;
    try {
      const response = await followRedirects(request, options);
      wait = retryAfter(response) ?? backoff;
      if (!PASSING_FAILURES.has(response.status) || !mayRetry(wait)) return response;
      await response.body?.cancel();
    } catch (error) {
      if (!(error instanceof ConnectionError) || !mayRetry(wait)) throw error;
    }
    await sleep(wait, options.signal);
  }
}

/** In milliseconds. The header holds seconds or a date. */
export function retryAfter({ headers }: { headers: Headers }): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

// By hand, because fetch would carry an API key in a header of its own to any origin.
async function followRedirects(first: Outgoing, options: Exchange): Promise<Response> {
  let request = first;
  let isHome = true;
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const response = await fetchOnce(isHome ? options.authorize(request) : request, options.signal);
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || !location) return response;
    await response.body?.cancel();
    request = redirected(request, response.status, location);
    isHome &&= request.url.origin === first.url.origin;
    if (!isHome) request = options.leaveOrigin(request);
  }
  throw new Error(`The API redirected more than ${MAX_REDIRECTS} times.`);
}

function redirected(request: Outgoing, status: number, location: string): Outgoing {
  const url = httpUrl(location, request.url);
  if (!url) {
    throw new Error("The API redirected to something other than a plain http or https address.");
  }
  const { method } = request;
  const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
  if (!becomesGet) return { ...request, url };
  const headers = new Headers(request.headers);
  headers.delete("content-type");
  return { method: "GET", url, headers };
}

async function fetchOnce({ url, ...init }: Outgoing, signal: AbortSignal): Promise<Response> {
  signal.throwIfAborted();
  const response = await fetch(url.href, { ...init, redirect: "manual", signal }).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw new ConnectionError(`Could not reach ${url.origin}: ${reasonOf(error)}`);
    },
  );
  if (response.type === "opaqueredirect") {
    throw new Error("The API redirected, and a browser hides where to. Run the server on Node.");
  }
  return response;
}

/** Node says only "fetch failed", and keeps the reason in `cause`. */
function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? reasonOf(error.cause) : error.message;
}

/** Counts bytes as they arrive: Content-Length can be missing, or be that of a compressed body. */
export async function download(
  response: Response,
  maxBytes: number,
): Promise<{ bytes: Bytes; isComplete: boolean }> {
  const chunks: Bytes[] = [];
  let size = 0;
  const reader = response.body?.getReader();
  while (reader && size <= maxBytes) {
    const { value } = await reader.read().catch((error: unknown) => {
      throw new Error(`The reply (${response.status}) broke off: ${reasonOf(error)}`);
    });
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  if (size > maxBytes) await reader?.cancel();
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  return { bytes, isComplete: size <= maxBytes };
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
