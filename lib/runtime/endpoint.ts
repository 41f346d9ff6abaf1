import { createServer, type ServerDefinition } from "./dispatch.ts";
import { createGuard, refuse } from "./guards.ts";
import { routeByRevision, WebStandardStreamableHTTPServerTransport } from "./sdk-2/sdk-http.ts";

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const PARSE_ERROR = -32700;

/** Stateless Streamable HTTP at /mcp: each request gets a server and a transport of its own. */
export function createEndpoint(
  definition: ServerDefinition,
  ownHost?: string,
): (request: Request) => Promise<Response> {
  const guard = createGuard(ownHost);
  const serve = routeByRevision(() => createServer(definition), serveOnce);

  async function serveOnce(request: Request, parsedBody: unknown): Promise<Response> {
    const server = createServer(definition);
    // Progress needs a stream. Every other reply is plain JSON.
    const transport = new WebStandardStreamableHTTPServerTransport({
      enableJsonResponse: !asksForProgress(parsedBody),
    });
    // Closing aborts the handler's signal when the client hangs up.
    request.signal.addEventListener("abort", () => void server.close());
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }

  return async (request) => {
    const refusal = guard(request);
    if (refusal) return refusal;
    if (new URL(request.url).pathname !== "/mcp") return refuse(404, "The endpoint is at /mcp.");
    if (request.method !== "POST")
      return refuse(405, "This endpoint takes only POST.", undefined, { allow: "POST" });
    const body = await readJson(request);
    return body instanceof Response ? body : serve(request, body);
  };
}

function asksForProgress(body: unknown): boolean {
  const messages = [body].flat() as ({ params?: { _meta?: { progressToken?: unknown } } } | null)[];
  return messages.some((message) => message?.params?._meta?.progressToken !== undefined);
}

async function readJson({ body }: Request): Promise<unknown> {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for await (const chunk of (body?.values({ preventCancel: true }) ??
    []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      return refuse(413, `The body is larger than ${MAX_BODY_BYTES} bytes.`, undefined, {
        connection: "close",
      });
    }
    text += decoder.decode(chunk, { stream: true });
  }
  try {
    return JSON.parse(text + decoder.decode());
  } catch {
    return refuse(400, "The body is not valid JSON.", PARSE_ERROR);
  }
}
