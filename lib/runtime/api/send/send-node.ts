// Sends with node:http, which takes a third of the CPU time that fetch takes, and far less memory.
import http, { type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import { setFlagsFromString } from "node:v8";
import { decompressed } from "./decompress.ts";
import { HeaderList } from "./header-list.ts";
import type { Outgoing } from "../request/request.ts";
import { type BodyReader, type Broken, causeOf, type Incoming, type Send } from "./wire.ts";

/** Many servers close an idle connection after 5 s, and a write that met that would end in doubt. */
const POOL = { keepAlive: true, timeout: 4_000 };
const CONNECT_TIMEOUT_MS = 10_000;
const CLOSED = "The connection was closed.";
/** With these, an argument could make one request into two, or send it to another site. */
const FRAMING = /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/;

// Left alone, V8 takes 25 MB more for new objects once requests keep coming. This is not set at the
// start, because Node's own modules load more slowly after a flag has changed.
setFlagsFromString("--semi-space-growth-factor=1");

const plain = new http.Agent(POOL);
const secure = new https.Agent(POOL);

export const sendWithNode: Send = async (outgoing, signal) => {
  const { url, method, body: content } = outgoing;
  const body = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
  const bytes = typeof body === "string" ? Buffer.from(body) : body;
  const isSecure = url.protocol === "https:";
  signal.throwIfAborted();
  const options = { method, headers: headersOf(outgoing, bytes), agent: isSecure ? secure : plain };
  const request = (isSecure ? https : http).request(url, options);

  let reply: IncomingMessage | undefined;
  let wasOpen = false;
  const abort = (): unknown => (reply ?? request).destroy(signal.reason as Error);
  signal.addEventListener("abort", abort);
  whenOpen(request, isSecure, () => {
    wasOpen = true;
    // Given to end(), a body would make Node garble a Content-Disposition that is not ASCII.
    if (bytes) request.write(bytes);
    request.end();
  });
  const outcome = await new Promise<Incoming | Broken>((resolve) => {
    request.on("response", (message) => {
      // Some servers say 408 as they close an idle connection.
      if (wasOpen) resolve(toIncoming(request, (reply = message), signal));
      else request.destroy();
    });
    request.on("error", (error) => resolve({ reason: causeOf(error).message, wasOpen }));
    request.on("close", () => {
      signal.removeEventListener("abort", abort);
      resolve({ reason: CLOSED, wasOpen });
    });
  });
  // An idle connection turned out to be closed, before anything was written to it.
  const wasStale = request.reusedSocket && !wasOpen && !signal.aborted;
  return wasStale ? sendWithNode(outgoing, signal) : outcome;
};

function headersOf({ headers }: Outgoing, body?: Uint8Array): Record<string, string> {
  return {
    // A part of a compressed file cannot be read.
    "accept-encoding": headers.has("range") ? "identity" : "gzip, deflate, br",
    ...Object.fromEntries([...headers].filter(([name]) => !FRAMING.test(name))),
    ...(body && { "content-length": String(body.length) }),
  };
}

function whenOpen(request: ClientRequest, isSecure: boolean, opened: () => void): void {
  request.on("socket", (socket) => {
    if (request.reusedSocket) {
      // Between these two, Node looks at the network, and learns whether the other end has closed it.
      setImmediate(() => setImmediate(() => socket.writable && opened()));
      return;
    }
    const giveUp = (): unknown => request.destroy(new Error("Connecting timed out."));
    const timer = setTimeout(giveUp, CONNECT_TIMEOUT_MS).unref();
    socket.once(isSecure ? "secureConnect" : "connect", () => {
      clearTimeout(timer);
      opened();
    });
  });
}

function toIncoming(
  request: ClientRequest,
  message: IncomingMessage,
  signal: AbortSignal,
): Incoming {
  const { statusCode: status = 0, statusMessage = "", rawHeaders } = message;
  const ok = status >= 200 && status < 300;
  const statusText = Buffer.from(statusMessage, "latin1").toString();
  const headers = new HeaderList();
  for (let at = 0; at < rawHeaders.length; at += 2)
    headers.append(rawHeaders[at] ?? "", rawHeaders[at + 1] ?? "");
  const coding = headers.get("content-encoding");
  const chunks = decompressed(message[Symbol.asyncIterator](), coding, signal);
  const reader: BodyReader = {
    read: () =>
      chunks.next().catch((error: NodeJS.ErrnoException) => {
        // Node says only "aborted", as if this side had given up.
        throw error.code === "ECONNRESET" ? new Error(CLOSED) : error;
      }),
    async cancel() {
      // A server that refuses a large body may never read the rest of it.
      if (!ok && !request.writableFinished) request.destroy();
      // Reading what has already arrived keeps the connection for the next request.
      if (message.complete && !message.readableDidRead) message.resume();
      else message.destroy();
      await chunks.return?.();
    },
  };
  return { ok, status, statusText, headers, body: { getReader: () => reader } };
}
