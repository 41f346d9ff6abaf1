import { secretMask } from "../secrets/mask.ts";
import { basicGrant, bearerGrant, type Credential, definitionOf } from "./credentials.ts";
import { ApiError } from "./reply/failures.ts";
import { HeaderList } from "./send/header-list.ts";
import { isRecord } from "./json.ts";
import { readReply, statusOf, type Reply } from "./reply/reply.ts";
import { parseHttpUrl } from "./request/request.ts";
import { chooseSender } from "./send/sender.ts";
import { withFields } from "./token-fields.ts";
import { exchange } from "./send/transport.ts";

type Client = {
  url: URL;
  id: string;
  secret: string;
  /** The fields that say which grant it is, and those of their values that are secret. */
  grant: Record<string, string>;
  secrets: string[];
  scopes: string[];
  parameters: string;
  userAgent: string;
};
type Token = { value: Promise<string>; expiresAt: number };

const TIMEOUT_MS = 20_000;
const DEFAULT_LIFETIME_SECONDS = 3600;
const MAX_TOKENS = 1000;

/** Keyed by everything that a token is issued for, so that one client's never serves another. */
const tokens = new Map<string, Token>();

/** OAuth's client credentials grant. All but `scopes` and `prefix` are the names of settings. */
export function clientCredentials(options: {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  /** More fields for the token request, as in "audience=shop&resource=orders". */
  tokenParameters?: string;
  scopes?: string[];
  /** The word before the token. Left out, Bearer. */
  prefix?: string;
}): Credential {
  const { tokenUrl, clientId, clientSecret, tokenParameters, scopes = [], prefix } = options;
  const more = tokenParameters && definitionOf(tokenParameters)?.required ? [tokenParameters] : [];
  return {
    settings: [tokenUrl, clientId, clientSecret, ...more],
    async grant(read, { baseUrl, userAgent }) {
      const url = parseHttpUrl(read(tokenUrl), tokenUrl, baseUrl);
      const [id, secret] = [read(clientId).trim(), read(clientSecret).trim()];
      const parameters = tokenParameters ? read(tokenParameters).trim() : "";
      const kind = { grant: { grant_type: "client_credentials" }, secrets: [] };
      const token = tokenFor({ url, id, secret, ...kind, scopes, parameters, userAgent });
      const grant = bearerGrant(await token.value, prefix);
      const secrets = [...grant.secrets, secret];
      return { ...grant, secrets, discard: () => void (token.expiresAt = 0) };
    },
  };
}

export function tokenFor(client: Client): Token {
  const key = JSON.stringify(client);
  const cached = tokens.get(key);
  if (cached && cached.expiresAt > Date.now()) return cached;

  // Stored while it is still on its way, so that calls which arrive together share one request.
  const token: Token = {
    expiresAt: Date.now() + TIMEOUT_MS,
    value: requestToken(client).then(
      ({ value, seconds }) => {
        token.expiresAt = Date.now() + (seconds - Math.min(60, seconds / 10)) * 1000;
        return value;
      },
      (error: Error) => {
        token.expiresAt = 0;
        const reason = secretMask([client.secret, ...client.secrets])(error.message);
        throw new Error(`Could not get an access token from ${client.url.origin}. ${reason}`);
      },
    ),
  };
  tokens.delete(key);
  tokens.set(key, token);
  const [oldest] = tokens.keys();
  if (oldest && tokens.size > MAX_TOKENS) tokens.delete(oldest);
  return token;
}

async function requestToken(client: Client): Promise<{ value: string; seconds: number }> {
  let reply = await post(client, "header");
  // The standard has every server accept the header, but some read only the body.
  if ([400, 401, 403].includes(reply.status)) reply = await post(client, "body");
  if (reply.status >= 300) throw new ApiError(`The request failed with ${statusOf(reply)}.`, reply);
  const { access_token: value, expires_in: seconds } = isRecord(reply.data) ? reply.data : {};
  if (typeof value !== "string" || !value) throw new Error("The reply has no access_token.");
  return { value, seconds: Number(seconds ?? DEFAULT_LIFETIME_SECONDS) };
}

async function post(client: Client, place: "header" | "body"): Promise<Reply> {
  const { url, id, secret, scopes, parameters } = client;
  const login = basicGrant(encodeURIComponent(id), encodeURIComponent(secret));
  const headers = new HeaderList([
    ["accept", "application/json"],
    ["user-agent", client.userAgent],
    ["content-type", "application/x-www-form-urlencoded"],
  ]);
  if (place === "header") headers.set("authorization", login.value);
  const fields = {
    ...client.grant,
    ...(scopes.length > 0 && { scope: scopes.join(" ") }),
    ...(place === "body" && { client_id: id, client_secret: secret }),
  };
  const response = await exchange(
    { method: "POST", url, headers, body: withFields(fields, parameters).toString() },
    {
      send: await chooseSender(),
      // Not a call's own signal: other calls may be waiting for the same token.
      signal: AbortSignal.timeout(TIMEOUT_MS),
      deadline: Date.now() + TIMEOUT_MS,
      isRepeatable: false,
      trace: { effect: "none" },
      authorize: (request) => request,
      leaveOrigin() {
        throw new Error("It redirected to another origin, where the client's secret may not go.");
      },
    },
  );
  return readReply(response, {
    secrets: response.ok ? [] : [secret, ...client.secrets, ...login.secrets],
    expectsJson: true,
  });
}
