import { readEnv } from "../core/environment.ts";
import { refuse } from "../http/guards.ts";
import { toText } from "../core/handler.ts";
import type { SignIn } from "./sign-in.ts";
import { bearerToken, challenge, requiredSetting, splitScopes, unauthorized } from "./bearer.ts";
import { endWithToken } from "./expiry.ts";
import type { Trust, Verify } from "./jwt.ts";
import { presentedTokens } from "./presented.ts";
import { secureUrl } from "./secure-url.ts";

const METADATA = "/.well-known/oauth-protected-resource";

/** An OAuth resource server. Another server issues the tokens, and clients learn of it from here. */
export function oauthSignIn(allScopes: string[] = []): SignIn {
  const publicUrl = requiredSetting("PUBLIC_URL");
  const url = secureUrl(publicUrl, "PUBLIC_URL");
  const resource = url.origin + (url.pathname.replace(/\/$/, "") || "/mcp");
  const trust = readTrust([resource, publicUrl, url.href]);
  const [issuer] = trust.issuers;
  const toAskFor = (scopes: string[]): string[] => [
    ...new Set([...readWords("OAUTH_SCOPES"), ...scopes.map((it) => trust.scopePrefix + it)]),
  ];

  const metadataPath = METADATA + new URL(resource).pathname;
  const supported = toAskFor(allScopes);
  const pointer = { scope: supported.join(" "), resource_metadata: url.origin + metadataPath };
  const metadata = {
    resource,
    authorization_servers: [issuer],
    bearer_methods_supported: ["header"],
    ...(supported.length > 0 && { scopes_supported: supported }),
  };
  let verifier: Promise<Verify> | undefined;

  return {
    host: url.host,
    documents: { [METADATA]: metadata, [metadataPath]: metadata },
    async identify(request) {
      const token = bearerToken(request);
      if (token === undefined) return unauthorized(undefined, pointer);
      // Loaded now, so that a start on stdio does not pay for it.
      verifier ??= import("./jwt.ts").then((jwt) => jwt.createVerifier(trust));
      try {
        const verdict = await (await verifier)(token);
        if ("reason" in verdict) return unauthorized(verdict, pointer);
        presentedTokens.set(verdict, token);
        return verdict;
      } catch (error) {
        // A 401 would make the client throw away a token that may be good.
        console.error(`The keys of ${issuer} could not be read: ${toText(error)}`);
        return refuse(503, "Tokens cannot be checked right now.", {
          "retry-after": "5",
        });
      }
    },
    challenge(needed, caller) {
      // Some clients ask for exactly these, and would otherwise lose the scopes that they have.
      const held = allScopes.filter((scope) => caller.scopes.includes(scope));
      const scope = toAskFor([...needed, ...held]).join(" ");
      return challenge({ error: "insufficient_scope", ...pointer, scope });
    },
    endWithToken,
  };
}

const readWords = (name: string): string[] => splitScopes(readEnv(name) ?? "");

/** `ownNames` are the spellings of this server's address, which is the audience unless one is set. */
function readTrust(ownNames: string[]): Trust {
  const issuer = requiredSetting("OAUTH_ISSUER");
  secureUrl(issuer, "OAUTH_ISSUER");
  const keysUrl = readEnv("OAUTH_JWKS_URL");
  const audience = readEnv("OAUTH_AUDIENCE")?.trim();
  return {
    issuers: [issuer, ...readWords("OAUTH_TOKEN_ISSUER")],
    audiences: audience ? [audience] : ownNames,
    clientIds: readWords("OAUTH_CLIENT_IDS").flatMap((word) => word.match(/[^,]+/g) ?? []),
    scopePrefix: readEnv("OAUTH_SCOPE_PREFIX")?.trim() ?? "",
    keysUrl: keysUrl === undefined ? undefined : secureUrl(keysUrl, "OAUTH_JWKS_URL"),
  };
}
