import { withBody } from "./body.ts";
import { createGuard, refuse, withCors } from "./guards.ts";
import {
  routeByRevision,
  type Serve,
  WebStandardStreamableHTTPServerTransport,
} from "../sdk-2/sdk-http.ts";
import type { JSONRPCRequest, McpServer } from "../sdk-2/sdk.ts";

export type EndpointOptions = {
  info: { name: string };
  /** `method` is that of the one request that the server will answer, if it will answer only one. */
  createServer: (method?: unknown) => McpServer;
  signIn?: () => Gate;
  /** Left out, each request stands alone. */
  serve?: typeof stateless;
};

/** Answers in place of `answerMcp`. `host` is a public name, which the Host guard then accepts. */
export type Gate = { host?: string; answer: typeof answerMcp };

/** Streamable HTTP at /mcp. It throws when the settings for sign-in are missing. */
export function createEndpoint(options: EndpointOptions, ownHost?: string) {
  const { createServer, signIn } = options;
  const { host, answer = answerMcp } = signIn?.() ?? {};
  createServer(); // A registration that throws stops the start, not every request.
  const guard = createGuard([ownHost, host], signIn);
  const serve = (options.serve ?? stateless)(createServer);

  return async (request: Request): Promise<Response> => {
    // Before the guard, because a load balancer's probe names the machine's own address as Host.
    if (new URL(request.url).pathname === "/health") return Response.json({ status: "ok" });
    return guard(request) ?? withCors(request, () => answer(request, serve));
  };
}

export async function answerMcp(
  request: Request,
  serve: Serve,
  caller?: string,
): Promise<Response> {
  if (new URL(request.url).pathname !== "/mcp") return refuse(404, "The endpoint is at /mcp.");
  return withBody(request, caller, async (text) => {
    let parsedBody: unknown;
    try {
      if (request.method === "POST") parsedBody = JSON.parse(text);
    } catch {
      return refuse(400, "The body is not valid JSON.", {}, -32700);
    }
    return serve(request, { parsedBody });
  });
}

/** Each request gets a server and a transport of its own, so any process can answer it. */
export function stateless(createServer: (method?: unknown) => McpServer): Serve {
  return routeByRevision(createServer, async (request, options) => {
    if (request.method !== "POST")
      return refuse(405, "This endpoint takes only POST.", { allow: "POST" });
    const sent = options.parsedBody as Partial<JSONRPCRequest> | null;
    const server = createServer(sent?.method);
    // Progress needs a stream, and a batch's results are too large to hold. The rest is plain JSON.
    const streams = Array.isArray(sent) || sent?.params?._meta?.progressToken !== undefined;
    const transport = new WebStandardStreamableHTTPServerTransport({
      enableJsonResponse: !streams,
    });
    // Closing aborts the handler's signal when the client hangs up.
    request.signal.addEventListener("abort", () => void server.close());
    await server.connect(transport);
    return transport.handleRequest(request, options);
  });
}
