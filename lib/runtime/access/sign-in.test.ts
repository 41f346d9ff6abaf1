import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { PUBLIC_URL, startIssuer } from "../../testing/services/issuer.ts";
import { createGuard } from "../http/guards.ts";
import { oauthSignIn } from "./oauth.ts";
import { tokenSignIn } from "./token.ts";

const issuer = await startIssuer();
afterAll(() => issuer[Symbol.asyncDispose]());

let log;
beforeEach(() => void (log = vi.spyOn(console, "error").mockImplementation(() => {})));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.useRealTimers();
  issuer.answer(issuer.publish);
});

const setEnv = (env) => Object.entries<string>(env).forEach(([name, to]) => vi.stubEnv(name, to));
const asking = (token?) =>
  new Request(PUBLIC_URL, { headers: token ? { authorization: `Bearer ${token}` } : {} });
const logged = () => log.mock.calls.flat().join("\n");

function serverWith(env, scopes = ["orders:read", "orders:write"]) {
  setEnv({ ...issuer.env, ...env });
  const signIn = oauthSignIn(scopes);
  /** The caller's scopes, or the status of the refusal. */
  async function verdict(claims) {
    const caller = await signIn.identify(asking(await issuer.token(claims)));
    return caller instanceof Response ? caller.status : caller.scopes;
  }
  return { signIn, verdict };
}

describe("Entra ID", () => {
  const [app, tid] = [
    "11112222-bbbb-3333-cccc-4444dddd5555",
    "aaaabbbb-0000-cccc-1111-dddd2222eeee",
  ];
  const env = {
    OAUTH_AUDIENCE: app,
    OAUTH_SCOPES: `${PUBLIC_URL}/access`,
    OAUTH_SCOPE_PREFIX: `${PUBLIC_URL}/`,
  };
  const v2 = { aud: app, tid, azp: "a-host", ver: "2.0" };

  test("clients are told qualified scopes, even when no tool has one", async () => {
    const { signIn } = serverWith(env, []);
    const { headers } = await signIn.identify(asking());
    expect(headers.get("www-authenticate")).toContain(`scope="${PUBLIC_URL}/access"`);
    expect(Object.values(signIn.documents)[0].scopes_supported).toEqual([`${PUBLIC_URL}/access`]);
    expect(
      serverWith(env).signIn.challenge(["orders:write"], { scopes: ["access", "orders:read"] }),
    ).toContain(
      `scope="${PUBLIC_URL}/access ${PUBLIC_URL}/orders:write ${PUBLIC_URL}/orders:read"`,
    );
  });

  test("a person has their token's scopes, and an application its roles", async () => {
    const { verdict } = serverWith(env);
    const roles = ["orders:write"];
    expect(await verdict({ ...v2, scp: "access orders:read", roles })).toEqual([
      "access",
      "orders:read",
    ]);
    expect(await verdict({ ...v2, roles })).toEqual(roles);
    const idToken = { aud: app, tid, nonce: "1", roles };
    expect(await verdict(idToken)).toEqual([]);
    expect(await verdict({ aud: app, azp: "of-another-issuer", roles })).toEqual([]);
    expect(await verdict({ ...v2, aud: "00000003-0000-0000-c000-000000000000" })).toBe(401);
  });

  test("a version 1 token is accepted once its issuer is named, and only for that tenant", async () => {
    const iss = `https://sts.windows.net/${tid}/`;
    const v1 = { iss, aud: `api://${app}`, tid, appid: "a-host", scp: "orders:read", ver: "1.0" };
    expect(await serverWith({ OAUTH_AUDIENCE: v1.aud }).verdict(v1)).toBe(401);
    expect(logged()).toContain(`Its iss is ${iss}`);
    const { verdict, signIn } = serverWith({ OAUTH_TOKEN_ISSUER: iss });
    expect(await verdict(v1)).toEqual(["orders:read"]);
    expect(await verdict({ ...v1, iss: "https://sts.windows.net/other/" })).toBe(401);
    expect(Object.values(signIn.documents)[0].authorization_servers).toEqual([issuer.url]);
  });
});

test("Cognito's access token needs no audience if its client is named", async () => {
  const token = {
    aud: undefined,
    client_id: "ours",
    token_use: "access",
    scope: "openid shop/orders:read",
  };
  expect(await serverWith({}).verdict(token)).toBe(401);
  const { verdict } = serverWith({ OAUTH_CLIENT_IDS: "one, ours", OAUTH_SCOPE_PREFIX: "shop/" });
  expect(await verdict(token)).toEqual(["openid", "orders:read"]);
  for (const change of [
    { client_id: "theirs" },
    { token_use: "id", aud: "ours" },
    { token_use: undefined },
    { aud: "https://other.example.test" },
  ])
    expect([change, await verdict({ ...token, ...change })]).toEqual([change, 401]);
});

test.each([
  [
    "Auth0",
    { aud: [PUBLIC_URL, "https://tenant.example.test/userinfo"], azp: "a", scope: "orders:read" },
  ],
  ["Okta", { cid: "a", uid: "00u1", ver: 1, scp: ["orders:read"] }],
  ["Keycloak", { aud: ["account", PUBLIC_URL], typ: "Bearer", azp: "a", scope: "orders:read" }],
])("%s's token needs no more settings", async (_, claims) => {
  expect(await serverWith({}).verdict(claims)).toEqual(["orders:read"]);
});

test("an address with no path is an audience as it was typed, but not for a server under a path", async () => {
  const origin = new URL(PUBLIC_URL).origin;
  expect(await serverWith({}).verdict({ aud: origin })).toBe(401);
  expect(logged()).toContain(`Its aud is ${origin}, and this server is ${PUBLIC_URL}.`);
  expect(logged()).not.toContain("eyJ");
  const { verdict } = serverWith({ PUBLIC_URL: origin });
  for (const aud of [origin, `${origin}/`, PUBLIC_URL]) expect(await verdict({ aud })).toEqual([]);
  expect(await verdict({ aud: `${origin}/other` })).toBe(401);
});

test.each([
  "/.well-known/oauth-authorization-server/tenant",
  "/.well-known/openid-configuration/tenant",
  "/tenant/.well-known/openid-configuration",
])("the keys are found through %s", async (path) => {
  const iss = `${issuer.url}/tenant`;
  issuer.answer((request, response) =>
    request.url === path
      ? { body: { issuer: iss, jwks_uri: `${issuer.url}/keys` } }
      : issuer.publish(request, response),
  );
  expect(await serverWith({ OAUTH_ISSUER: iss }).verdict({ iss })).toEqual([]);
});

test("a stream of notifications ends with its token, and a call's does not", async () => {
  vi.useFakeTimers();
  const { signIn } = serverWith({});
  const caller = { claims: { exp: Date.now() / 1000 + 60 } };
  const ended = [];
  for (const [name, init] of Object.entries({
    get: {},
    listen: { method: "POST", headers: { "mcp-method": "subscriptions/listen" } },
    call: { method: "POST", headers: { "mcp-method": "tools/call" } },
  })) {
    const stream = new Response(new ReadableStream());
    const sent = signIn.endWithToken(new Request(PUBLIC_URL, init), caller, stream);
    void sent.text().then(() => ended.push(name));
  }
  await vi.advanceTimersByTimeAsync(59_000);
  expect(ended).toEqual([]);
  await vi.advanceTimersByTimeAsync(2_000);
  expect(ended).toEqual(["get", "listen"]);
});

describe("tokens", () => {
  const [one, ada, ci] = ["sixteen-characters", "adas-token-0123456789==", "ci-token-0123456789"];

  test("each has only the scopes that are named for it", async () => {
    setEnv({ MCP_TOKEN: one, MCP_TOKENS: ` ada=${ada} read, write;\r\n\nci=${ci};` });
    const signIn = tokenSignIn(["read", "write", "admin"]);
    expect(
      await Promise.all([one, ada, ci].map((it) => signIn.identify(asking(it)))),
    ).toMatchObject([
      { id: "token", scopes: [] },
      { id: "ada", scopes: ["read", "write"] },
      { id: "ci", scopes: [] },
    ]);
    expect(logged()).toContain("No token has admin.");
    expect((await signIn.identify(asking("ada"))).status).toBe(401);
    expect(logged()).toContain('"outcome":"refused"');
  });

  test.each([
    [`${ci} a-scope-with-a-long-name`, /entry 1 of MCP_TOKENS/],
    [`ci=${ci}; ${ada}`, /entry 2 of MCP_TOKENS/],
    [`ci=${ci}; ada=${ci} write`, /entry 2 .* given twice/],
    [`ci=${ci} read, ada=${ada} write`, /entry 1 .* ; between callers/],
  ])("%s stops the start, and no token is shown", (MCP_TOKENS, message) => {
    setEnv({ MCP_TOKENS });
    expect(() => tokenSignIn()).toThrow(message);
    expect(() => tokenSignIn()).not.toThrow(/0123456789/);
  });
});

test.each([
  [{ "x-forwarded-for": "::ffff:127.0.0.1, ::1", "x-forwarded-host": "localhost:3000" }, false],
  [{ forwarded: 'for="[::1]:4711";proto=https;by=192.0.2.1;host=127.0.0.1' }, false],
  [{ "x-forwarded-for": "127.0.0.1, 192.0.2.7" }, true],
  [{ "x-forwarded-host": "localhost.example.test" }, true],
  [{ forwarded: "proto=https;For=192.0.2.7" }, true],
  [{ forwarded: "for=unknown" }, true],
  [{ "x-real-ip": "2001:db8::1" }, true],
  [{ "cf-connecting-ip": "192.0.2.7" }, true],
])("with no sign-in, %j is refused: %s", (forwarding, isRefused) => {
  const request = new Request(PUBLIC_URL, { headers: { host: "localhost", ...forwarding } });
  expect(createGuard([])(request)?.status).toBe(isRefused ? 403 : undefined);
  expect(createGuard([], {})(request)).toBeUndefined();
  setEnv({ AUTH_BY_PROXY: "true" });
  expect(createGuard([])(request)).toBeUndefined();
});
