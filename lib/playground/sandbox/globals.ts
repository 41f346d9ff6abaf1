// What generated code and handlers expect of their surroundings: a console, fetch and process.
import { unlessAborted } from "../../runtime/api/send/transport.ts";
import { NeedsDownload } from "./faults.ts";
import { askPage, report } from "./page.ts";

export function show(value: unknown): string {
  if (typeof value === "string") return value;
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  try {
    const listed = (_key: string, item: unknown): unknown =>
      item instanceof Map || item instanceof Set
        ? [...item]
        : typeof item === "bigint"
          ? `${item}n`
          : item;
    return JSON.stringify(value, listed) ?? String(value);
  } catch {
    return "[an object that contains itself]";
  }
}

const log = (...values: unknown[]): void =>
  report({ type: "log", text: values.map(show).join(" ") });

const stream = { write: (text: unknown): boolean => (log(String(text).replace(/\n$/, "")), true) };

export const environment: Record<string, string> = {};

export const process = new Proxy<object>(
  { env: environment, stdout: stream, stderr: stream },
  {
    get(known, name) {
      if (typeof name === "symbol" || name in known) return Reflect.get(known, name) as unknown;
      // Reported here too, because a handler that catches this would answer unlike the download.
      const reason = `It uses Node's process.${name}.`;
      report({ type: "needsDownload", reason });
      throw new NeedsDownload(reason);
    },
  },
);

const WITHOUT_BODY = [204, 205, 304];

/** The sandbox has no network. The page answers, with a sample unless the person chose otherwise. */
async function fetchThroughPage(
  input: RequestInfo | URL,
  init: RequestInit = {},
): Promise<Response> {
  const request = new Request(input, init);
  // A Request drops the headers that a browser may not send, such as Cookie, and Node keeps them.
  const headers = new Map([...request.headers, ...new Headers(init.headers)]);
  const body = new Uint8Array(await request.arrayBuffer());
  const { method, url, signal } = request;
  signal.throwIfAborted();
  const answered = askPage("fetch", {
    method,
    url,
    headers: [...headers],
    body: body.length > 0 ? body : undefined,
  }).catch((cause: Error) => {
    throw new TypeError("fetch failed", { cause });
  });
  const reply = await unlessAborted(answered, signal);
  return new Response(
    WITHOUT_BODY.includes(reply.status) || method === "HEAD" ? null : reply.body,
    reply,
  );
}

export function installGlobals(): void {
  Object.assign(console, { log, info: log, debug: log, warn: log, error: log });
  Object.assign(self, { fetch: fetchThroughPage });
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    log("Unhandled rejection:", event.reason);
  });
  addEventListener("error", (event) => {
    event.preventDefault();
    log("Uncaught error, which would end the downloaded server:", event.error ?? event.message);
  });
}
