import type { AuthContext } from "@askrjs/auth";
import type { McpServer as AskrServer, McpRequestEnvironment } from "@askrjs/server/mcp";
import { type Additions, createAnswer } from "../adapter/answer.ts";
import { type Ask, type Reply, replyOf, resultOf } from "../adapter/ask.ts";
import { offersOf } from "../adapter/offers.ts";
import type { Call, McpRequest, Result } from "../core/call.ts";
import type { Change } from "../core/context.ts";
import { CALLS, logged } from "../core/diagnostics.ts";
import type { SignIn } from "../access/sign-in.ts";
import type { AskrCall, McpServer } from "./sdk.ts";

export type ServerDefinition = Additions & {
  info: { name: string; version: string };
  mcp: McpServer;
  /** Every scope that a registration requires. On stdio, the caller has them all. */
  scopes?: string[];
  stateful?: boolean;
  /** Over HTTP. It throws when its settings are missing. */
  signIn?: () => SignIn;
};

/** Askr hands on nothing of an HTTP request but its `auth`, so the rest travels there. */
export type HttpAuth = AuthContext & { http?: Call["http"] };

type Message = McpRequest & { id?: unknown };

/** The server to give to Askr's transports. It makes each handler's context. */
export function serverFor(definition: ServerDefinition): AskrServer {
  const { mcp, stateful } = definition;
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
    const call = { ...callIn(environment, params?._meta), announce };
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
    const run = (): Promise<Result> => answer(request, call, ask);
    const isCall = CALLS.some((each) => each === method);
    return { jsonrpc: "2.0", id, ...(await replyOf(isCall ? logged(request, call, run) : run())) };
  }
  return { ...mcp, handle } as unknown as AskrServer;
}

/** Whoever starts the process already has its settings. */
function owner({ scopes }: ServerDefinition): AuthContext {
  return { authenticated: true, principal: { id: "owner" }, session: null, tenant: null, scopes };
}

function callIn(environment: McpRequestEnvironment, meta: unknown): Omit<AskrCall, "announce"> {
  const { auth, transport, signal = new AbortController().signal } = environment;
  const notify = async (notification: object): Promise<void> =>
    environment.send?.({ jsonrpc: "2.0", ...notification });
  const { progressToken } = (meta ?? {}) as { progressToken?: string | number };
  const http =
    transport === "http" ? ((auth as HttpAuth).http ?? { header: () => undefined }) : undefined;
  return {
    signal,
    http,
    caller: http?.caller,
    log: (level, data) => notify({ method: "notifications/message", params: { level, data } }),
    async progress(progress, total, message) {
      if (progressToken === undefined) return;
      const params = { progressToken, progress, total, message };
      await notify({ method: "notifications/progress", params });
    },
  };
}
