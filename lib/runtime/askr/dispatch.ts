import type { AuthContext } from "@askrjs/auth";
import type { McpServer as AskrServer, McpRequestEnvironment } from "@askrjs/server/mcp";
import { type Additions, createAnswer } from "../adapter/answer.ts";
import { type Ask, type Reply, replyOf, resultOf } from "../adapter/ask.ts";
import { offersOf } from "../adapter/offers.ts";
import type { Call } from "../call.ts";
import type { Change } from "../context.ts";
import { logged } from "../diagnostics.ts";
import type { McpRequest, Result } from "../front.ts";
import type { SignIn } from "../visit.ts";
import type { McpServer } from "./sdk.ts";

export type ServerDefinition = Additions & {
  info: { name: string; version: string };
  mcp: McpServer;
  /** Every scope that a registration requires. On stdio, the caller has them all. */
  scopes?: string[];
  stateful?: boolean;
  /** A request passes through these in order. */
  features?: Feature[];
  /** Over HTTP. It throws when its settings are missing. */
  signIn?: () => SignIn;
};

export type Feature = {
  step(
    exchange: { request: McpRequest; call: Call },
    proceed: () => Promise<Result>,
  ): Promise<Result>;
};

/** Askr hands on nothing of an HTTP request but its `auth`, so the rest travels there. */
export type HttpAuth = AuthContext & { http?: Call["http"] };

type Message = McpRequest & { id?: unknown };

/** The server to give to Askr's transports. It makes each handler's context. */
export function createServer(definition: ServerDefinition): AskrServer {
  const { mcp, features = [], stateful } = definition;
  const answer = createAnswer(definition, offersOf(mcp));
  const announcers = {
    tools: () => mcp.notifyToolsChanged(),
    resources: () => mcp.notifyResourcesChanged(),
    prompts: () => mcp.notifyPromptsChanged(),
  };
  function announce(change: Change): void {
    // A client that has gone away must not fail the handler that announces.
    if (stateful && "list" in change) announcers[change.list]().catch(() => {});
  }

  async function handle(message: unknown, environment: McpRequestEnvironment): Promise<unknown> {
    const { id, method, params } = (message ?? {}) as Partial<Message>;
    const call = { ...callIn(environment, params?._meta), context: { announce } };
    const isOwner = environment.transport === "stdio" && !environment.auth.authenticated;
    const auth = isOwner ? owner(definition) : environment.auth;
    const send = (sent: unknown): Promise<unknown> =>
      mcp.handle(sent, { ...environment, auth, dependencies: { call } });
    if (typeof method !== "string" || method.startsWith("notifications/")) return send(message);
    // Only notifications go without an id, and Askr would run a tool for one.
    if (id === undefined) return undefined;

    const request = { method, params: params ?? {} };
    const ask: Ask = async (asked, given) =>
      resultOf((await send({ ...(message as object), method: asked, params: given })) as Reply);
    const run = features.reduceRight(
      (proceed, feature) => () => feature.step({ request, call }, proceed),
      () => answer(request, call, ask),
    );
    return { jsonrpc: "2.0", id, ...(await replyOf(logged(request, call, run))) };
  }
  return { ...mcp, handle } as unknown as AskrServer;
}

/** Whoever starts the process already has its settings. */
export function owner({ scopes }: ServerDefinition): AuthContext {
  return { authenticated: true, principal: { id: "owner" }, session: null, tenant: null, scopes };
}

function callIn(environment: McpRequestEnvironment, meta: unknown): Call {
  const { auth, transport, signal = new AbortController().signal } = environment;
  const notify = async (notification: object): Promise<void> =>
    environment.send?.({ jsonrpc: "2.0", ...notification });
  return {
    signal,
    progressToken: (meta as Pick<Call, "progressToken"> | undefined)?.progressToken,
    notify,
    log: (level, data) => notify({ method: "notifications/message", params: { level, data } }),
    http:
      transport === "http" ? ((auth as HttpAuth).http ?? { header: () => undefined }) : undefined,
  };
}
