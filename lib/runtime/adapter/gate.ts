import type { Caller } from "../core/context.ts";
import { serving } from "../core/environment.ts";
import { SMALL_BODY_BYTES, withBody } from "../http/body.ts";
import { allowLists, createGuard, hostnameOf, refuse, withCors } from "../http/guards.ts";
import type { SignIn } from "../access/sign-in.ts";
import type { SessionStore } from "./session-store.ts";

export type Gate = {
  allowedHosts: string[];
  allowedOrigins: string[];
  /** `known` is who the application signed in. It counts only where the server has no sign-in. */
  pass(request: Request, known: Caller | undefined, serve: Serve): Promise<Response>;
  /** For what anyone may read: only Host and Origin are checked. */
  publish(request: Request, document: object): Promise<Response>;
};

type Serve = (caller: Caller | undefined) => Response | Promise<Response>;

const OWN_ORIGIN = "http://localhost";
const SESSION_NOT_FOUND = -32001;

/** Stands before routes that compare Host and Origin exactly, and that sign nobody in. */
export function createGate(ownHost?: string, signIn?: SignIn, sessions?: SessionStore): Gate {
  const ownHosts = [ownHost, signIn?.host];
  const guard = createGuard(ownHosts, signIn);
  const { hosts, origins } = allowLists(ownHosts);

  const guarded = async (request: Request, answer: () => Promise<Response>): Promise<Response> =>
    guard(request) ?? withCors(request, answer);

  async function admit(
    request: Request,
    known: Caller | undefined,
    serve: Serve,
  ): Promise<Response> {
    const caller = signIn ? await signIn.identify(request) : known;
    if (caller instanceof Response) return caller;
    if (caller) serving.isShared = true;
    const { headers } = request;
    headers.set("host", hostnameOf(headers.get("host") ?? ""));
    // The guard has passed it, so it is a page on this machine, or a client that is not a page.
    if (!origins.includes(headers.get("origin") ?? "")) headers.set("origin", OWN_ORIGIN);
    // The routes read the body themselves, so only one that may be large is worth reading twice.
    const isSmall = Number(headers.get("content-length") ?? Infinity) <= SMALL_BODY_BYTES;
    const body = isSmall || request.bodyUsed ? null : request.clone().body;
    const response = await withBody(
      { body, headers, text: async () => "" },
      caller?.id,
      async () => (sessions ? inSession(sessions, request, caller, serve) : serve(caller)),
    );
    return (caller && signIn?.endWithToken?.(request, caller, response)) ?? response;
  }

  return {
    allowedHosts: hosts,
    allowedOrigins: [OWN_ORIGIN, ...origins],
    pass: (request, known, serve) => guarded(request, () => admit(request, known, serve)),
    publish: (request, document) => guarded(request, async () => Response.json(document)),
  };
}

async function inSession(
  sessions: SessionStore,
  request: Request,
  caller: Caller | undefined,
  serve: Serve,
): Promise<Response> {
  const id = request.headers.get("mcp-session-id");
  // Another caller's session gets the same answer as one that does not exist.
  if (id !== null && !sessions.isOwnedBy(id, caller?.id))
    return refuse(404, "There is no such session. Send initialize again.", {}, SESSION_NOT_FOUND);
  const refusal = id === null && request.method === "POST" && sessions.makeRoom(caller?.id);
  if (refusal) return refusal;
  const response = await serve(caller);
  const started = id === null && response.headers.get("mcp-session-id");
  if (started) sessions.assign(started, caller?.id);
  if (id !== null && request.method === "GET" && response.ok)
    sessions.holdOpen(id, request.signal, Number(caller?.claims.exp ?? Infinity) * 1000);
  return response;
}
