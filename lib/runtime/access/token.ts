import { readEnv } from "../core/environment.ts";
import type { SignIn } from "./sign-in.ts";
import { secretSources } from "../secrets/secrets.ts";
import { bearerToken, challenge, requiredSetting, splitScopes, unauthorized } from "./bearer.ts";

type Entry = { id: string; token: string; scopes: string[] };

const realm = "mcp";

/** Callers send MCP_TOKEN, or one of MCP_TOKENS. A token has only the scopes that are named for it. */
export function tokenSignIn(allScopes: string[] = []): SignIn {
  const entries = readTokens();
  secretSources.add(() => entries.map(({ token }) => token));
  const unheld = allScopes.filter((scope) => entries.every((it) => !it.scopes.includes(scope)));
  if (unheld.length > 0)
    console.error(`No token has ${unheld.join(", ")}. See MCP_TOKEN_SCOPES and MCP_TOKENS.`);
  return {
    async identify(request) {
      const given = bearerToken(request);
      if (given === undefined) return unauthorized(undefined, { realm });
      const entry = entries.find(({ token }) => isSame(given, token));
      if (!entry) return unauthorized({ reason: "The token is not valid." }, { realm });
      return { id: entry.id, scopes: [...entry.scopes], claims: {} };
    },
    challenge: (needed) =>
      challenge({ error: "insufficient_scope", scope: needed.join(" "), realm }),
  };
}

/** MCP_TOKENS is "name=token scope scope; name=token". An error gives no name, as it may be a token. */
function readTokens(): Entry[] {
  const listed = (readEnv("MCP_TOKENS") ?? "").split(/[;\n]/).filter((line) => line.trim());
  const entries: Entry[] = [];
  function add(place: string, id: string, token: string, scopes = ""): void {
    if (!/^[!-~]{16,}$/.test(token)) {
      throw new Error(
        `${place} must be 16 or more ASCII characters, with no spaces. Make one with: node -p "crypto.randomUUID()"`,
      );
    }
    if (entries.some((other) => other.token === token))
      throw new Error(`${place} is given twice. Each caller needs a token of their own.`);
    // Otherwise the next caller's scopes would become this one's.
    if (scopes.includes("="))
      throw new Error(`${place} is followed by another name=. Put a ; between callers.`);
    entries.push({ id, token, scopes: splitScopes(scopes.replaceAll(",", " ")) });
  }
  if (listed.length === 0 || readEnv("MCP_TOKEN"))
    add("MCP_TOKEN", "token", requiredSetting("MCP_TOKEN"), readEnv("MCP_TOKEN_SCOPES"));
  for (const [index, line] of listed.entries()) {
    const [, id = "", token = "", scopes = ""] = /^([^\s=]+)=(\S*)(.*)/.exec(line.trim()) ?? [];
    add(`In entry ${index + 1} of MCP_TOKENS, the token after name=`, id, token, scopes);
  }
  return entries;
}

/** Takes as long wherever the two differ, so that timing gives no part of the token away. */
function isSame(given: string, expected: string): boolean {
  let difference = given.length ^ expected.length;
  for (let index = 0; index < given.length; index++)
    difference |= given.charCodeAt(index) ^ expected.charCodeAt(index % expected.length);
  return difference === 0;
}
