import { readPositive } from "../core/environment.ts";
import { refuse } from "../http/guards.ts";
import {
  routeByRevision,
  type Serve,
  WebStandardStreamableHTTPServerTransport,
} from "../sdk-2/sdk-http.ts";
import type { McpServer } from "../sdk-2/sdk.ts";
import { bus } from "./bus.ts";
import { makeRoom } from "./session-room.ts";

type Session = { owner: string | undefined; serve: Serve; lastUsed: number; close(): void };
type Message = { method?: string; params?: { requestId?: string | number } } | null | undefined;

const SESSION_NOT_FOUND = -32001;

/** Keeps a server for each client of the revisions that have sessions, in this process's memory. */
export function keepSessions(build: () => McpServer): Serve {
  const idleMs = Math.min(readPositive("SESSION_IDLE_SECONDS", 1800) * 1000, 2 ** 31 - 1);
  const open = new Map<string, Session>();

  const start: Serve = async (request, options) => {
    const owner = options.authInfo?.clientId;
    const refusal = makeRoom(open, owner);
    if (refusal) return refusal;
    const id = crypto.randomUUID();
    const server = build();
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
    });
    const session = {
      owner,
      lastUsed: Date.now(),
      close() {
        open.delete(id);
        void transport.close();
      },
      serve: untilIdle(transport, idleMs, () => open.delete(id)),
    };
    open.set(id, session);
    await server.connect(transport);
    const response = await session.serve(request, options);
    if (!response.ok) await server.close();
    return response;
  };

  const serveOlder: Serve = async (request, options) => {
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      return (options.parsedBody as Message)?.method === "initialize"
        ? start(request, options)
        : refuse(400, "Send initialize first, and then the Mcp-Session-Id that it returns.");
    }
    const session = open.get(id);
    // Another caller's session gets the same answer as one that does not exist.
    if (!session || session.owner !== options.authInfo?.clientId)
      return refuse(404, "There is no such session. Send initialize again.", {}, SESSION_NOT_FOUND);
    session.lastUsed = Date.now();
    return session.serve(request, options);
  };
  return routeByRevision(build, serveOlder, bus);
}

/** Serves one session, and closes it when it has had no request or stream open for `idleMs`. */
function untilIdle(
  transport: WebStandardStreamableHTTPServerTransport,
  idleMs: number,
  onClose: () => void,
): Serve {
  const active = new Set<Request>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isClosed = false;
  transport.onclose = () => {
    isClosed = true;
    clearTimeout(timer);
    onClose();
  };
  function release(request: Request): void {
    active.delete(request);
    if (active.size === 0 && !isClosed) timer = setTimeout(() => void transport.close(), idleMs);
  }

  return async (request, options) => {
    clearTimeout(timer);
    active.add(request);
    let response: Response | undefined;
    try {
      response = await transport.handleRequest(request, options);
    } finally {
      if (!response?.body) release(request);
    }
    // A cancelled call is never answered, so its stream would stay open.
    const { method, params } = (options.parsedBody as Message) ?? {};
    if (method === "notifications/cancelled" && params?.requestId !== undefined)
      transport.closeSSEStream(params.requestId);
    if (!response.body) return response;

    const { readable, writable } = new TransformStream({
      start(controller) {
        // Node holds the headers back until there is something to send.
        if (request.method === "GET" && response.ok)
          controller.enqueue(new TextEncoder().encode(": open\n\n"));
        // A write that waits for a client who has gone would otherwise wait for ever.
        request.signal.addEventListener("abort", () => controller.terminate());
      },
    });
    const done = (): void => release(request);
    void response.body.pipeTo(writable, { signal: request.signal }).then(done, done);
    return new Response(readable, response);
  };
}
