import type { Caller } from "../core/context.ts";

/** A way to tell who is calling. */
export type SignIn = {
  /** The public host name, which the Host guard then accepts. */
  host?: string;
  /** What anyone may read, by path. */
  documents?: Record<string, object>;
  /** Who is calling, or the refusal to send. */
  identify(request: Request): Promise<Caller | Response>;
  /** The WWW-Authenticate header for a caller who needs more scopes. */
  challenge(needed: string[], caller: Caller): string;
  endWithToken?(request: Request, caller: Caller, response: Response): Response;
};
