import { download } from "../runtime/api/send/download.ts";
import { type HttpReply, type HttpRequest, NotSent } from "./messages.ts";

/** Over the generated server's own limit, so that it is the one that refuses. */
const MOST_BYTES = 16_000_000;

/** Why the page will not send to an origin, if it will not. */
export function whyNotTo(origin: string): string | undefined {
  if (origin === location.origin)
    return "The page never sends a handler's request to its own origin.";
  return origin.endsWith(".invalid")
    ? "This address is a stand-in. Enter the real one under Settings."
    : undefined;
}

/** The browser sends its own User-Agent. Some would send ours, after a preflight that few APIs allow. */
const forBrowser = (headers: HttpRequest["headers"]): HttpRequest["headers"] =>
  headers.filter(([name]) => name.toLowerCase() !== "user-agent");

/** The headers that a browser will not send, and Node will. */
export function headersLeftOut({ url, headers }: HttpRequest): string[] {
  const kept = new Request(new URL(url).origin, { headers }).headers;
  return forBrowser(headers).flatMap(([name]) => (kept.has(name) ? [] : name));
}

/** Sends a request that a stranger's code may have made, to the one origin that the person chose. */
export async function sendForReal(
  { url, method, headers, body }: HttpRequest,
  origin: string,
  signal: AbortSignal,
): Promise<HttpReply> {
  const refusal =
    new URL(url).origin === origin
      ? whyNotTo(origin)
      : `Not sent: this run may reach only ${origin}.`;
  if (refusal) throw new NotSent(refusal);
  const response = await fetch(url, {
    method,
    headers: forBrowser(headers),
    body,
    signal,
    credentials: "omit",
    redirect: "manual",
    referrerPolicy: "no-referrer",
    cache: "no-store",
  }).catch(() => {
    signal.throwIfAborted();
    // A browser gives one error for both, and a probe to tell them apart would follow redirects.
    throw new Error(
      `The browser gave this page no reply. Most likely ${origin} does not allow calls from web pages (CORS), though it may also be out of reach. ` +
        "The downloaded server is not subject to CORS, and neither is the cURL command.",
    );
  });
  if (response.type === "opaqueredirect") {
    throw new Error(
      "The API redirected. A browser hides where to, so the page did not follow. The downloaded server does.",
    );
  }
  const { bytes, failure } = await download(response, MOST_BYTES);
  if (failure !== undefined)
    throw new Error(`The reply (${response.status}) broke off: ${failure}`);
  const { status, statusText } = response;
  return { status, statusText, headers: [...response.headers], body: bytes };
}
