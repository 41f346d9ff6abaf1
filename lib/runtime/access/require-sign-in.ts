import { answerMcp, type Gate } from "../http/endpoint.ts";
import type { Serve } from "../sdk-2/sdk-http.ts";
import type { SignIn } from "./sign-in.ts";

/** Makes the endpoint serve only callers who have signed in, and tell the SDK who they are. */
export function requireSignIn(start: () => SignIn): () => Gate {
  return () => {
    const signIn = start();
    return { host: signIn.host, answer: (request, serve) => answer(request, serve, signIn) };
  };
}

async function answer(request: Request, serve: Serve, signIn: SignIn): Promise<Response> {
  const path = new URL(request.url).pathname;
  const document = signIn.documents?.[path];
  if (document) return Response.json(document);
  // A client that looks for other documents must be told that there are none, not to sign in.
  if (path !== "/mcp") return answerMcp(request, serve);
  const caller = await signIn.identify(request);
  if (caller instanceof Response) return caller;
  // The token stays empty, so that nothing can pass it on.
  const authInfo = { token: "", clientId: caller.id, scopes: caller.scopes, extra: { caller } };
  const serveCaller: Serve = async (_request, { parsedBody }) => {
    const options = { parsedBody, authInfo, caller, signIn };
    const reply = await serve(request, options);
    return signIn.endWithToken?.(request, caller, reply) ?? reply;
  };
  return answerMcp(request, serveCaller, caller.id);
}
