// The requests that a client makes of its provider, and the reading of their replies.
import * as oauth from "oauth4webapi";
import { isRecord } from "../api/json.ts";
import { withFields } from "../api/token-fields.ts";
import { causeOf } from "../api/send/wire.ts";
import { secretMask } from "../secrets/mask.ts";
import type { Client, Provider } from "./client.ts";
import type { Tokens } from "./store.ts";

/** Long, because to give up on a refresh that was carried out is to lose the sign-in. */
export const TIMEOUT_MS = 60_000;

/** The provider said no. `code` is OAuth's name for the reason. */
export class Refused extends Error {
  code = "";
}

type Parties = [oauth.AuthorizationServer, oauth.Client];
type Send = (
  login: oauth.ClientAuth,
  options: oauth.TokenEndpointRequestOptions,
) => Promise<Response>;

/** An API's description names no issuer. */
export const partiesOf = ({ values }: Client, provider: Provider): Parties => [
  { ...provider, issuer: provider.issuer ?? provider.token_endpoint },
  { client_id: values.clientId ?? "" },
];

export async function requestTokens(
  client: Client,
  provider: Provider,
  grant: string,
  fields: Record<string, string>,
): Promise<Tokens> {
  const parties = partiesOf(client, provider);
  const body = withFields(fields, client.values.tokenParameters);
  const { redirect_uri: _address, ...secrets } = fields;
  const reply = await post(client, Object.values(secrets), (login, options) =>
    oauth.genericTokenEndpointRequest(...parties, login, grant, body, options),
  );
  // Only these are used. Many providers' token_type, scope or id_token would not pass for standard.
  const used = {
    token_type: "bearer",
    access_token: reply.access_token,
    refresh_token: reply.refresh_token || undefined,
    expires_in: reply.expires_in || undefined,
  };
  const tokens = await oauth.processGenericTokenEndpointResponse(...parties, Response.json(used));
  const seconds = tokens.expires_in;
  return {
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    renewAt: seconds && Date.now() + (seconds - Math.min(60, seconds / 10)) * 1000,
  };
}

/** Gives the reply's JSON. `secrets` are what an error must not repeat, besides the client's own. */
export async function post(
  { values: { clientSecret }, userAgent }: Client,
  secrets: string[],
  send: Send,
): Promise<Record<string, unknown>> {
  async function attempt(login: oauth.ClientAuth): Promise<[number, Record<string, unknown>]> {
    const response = await send(login, {
      headers: { "user-agent": userAgent },
      signal: AbortSignal.timeout(TIMEOUT_MS),
      // providerOf has allowed http on loopback only.
      [oauth.allowInsecureRequests]: true,
    }).catch((error: unknown) => {
      throw new Error(`The provider did not answer: ${causeOf(error).message}`);
    });
    const data: unknown = await response.json().catch(() => undefined);
    return [response.status, isRecord(data) ? data : {}];
  }
  let [status, reply] = await attempt(
    clientSecret ? oauth.ClientSecretPost(clientSecret) : oauth.None(),
  );
  // Most providers read the secret in the body, and the rest only in the header.
  if (clientSecret && (status === 401 || reply.error === "invalid_client"))
    [status, reply] = await attempt(oauth.ClientSecretBasic(clientSecret));
  // Some refuse with the status 200.
  if (status < 300 && !reply.error) return reply;
  const said = [reply.error, reply.error_description].filter((part) => typeof part === "string");
  const message = `The provider answered ${status}. ${said.join(": ")}`.trim();
  const refusal = new Refused(secretMask([clientSecret ?? "", ...secrets])(message));
  throw Object.assign(refusal, { code: said[0] ?? "" });
}
