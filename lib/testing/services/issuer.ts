import { exportJWK, generateKeyPair, type JWTPayload, SignJWT } from "jose";
import { type MockApi, mockApi, type Responder } from "./mock-api.ts";

/** No request goes there: it is only the name that tokens are issued for. */
export const PUBLIC_URL = "https://mcp.example.test/mcp";

export type Issuer = MockApi & {
  /** The settings with which a server trusts this issuer. */
  env: Record<string, string>;
  /** Its usual answers, for putting back after a failure. */
  publish: Responder;
  /** A good token for PUBLIC_URL, but for what `claims` replaces. */
  token(claims?: JWTPayload): Promise<string>;
};

/** An authorization server on loopback, which publishes its metadata and its key. */
export async function startIssuer(): Promise<Issuer> {
  const { privateKey, publicKey } = await generateKeyPair("ES256");
  const keys = [{ ...(await exportJWK(publicKey)), kid: "key", alg: "ES256" }];
  const publish: Responder = ({ url }) => {
    if (url === "/keys") return { body: { keys } };
    return url === "/.well-known/openid-configuration"
      ? { body: { issuer: api.url, jwks_uri: `${api.url}/keys` } }
      : { status: 404, body: "Not found" };
  };
  const api = await mockApi(publish);
  return Object.assign(api, {
    publish,
    env: { PUBLIC_URL, OAUTH_ISSUER: api.url },
    token: (claims?: JWTPayload) =>
      new SignJWT({
        iss: api.url,
        aud: PUBLIC_URL,
        sub: "ada",
        exp: Math.floor(Date.now() / 1000) + 600,
        ...claims,
      })
        .setProtectedHeader({ alg: "ES256", kid: "key" })
        .sign(privateKey),
  });
}
