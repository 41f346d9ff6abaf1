import { afterAll, afterEach, expect, test, vi } from "vitest";
import { mockApi } from "../../testing/services/mock-api.ts";
import { presentedTokens } from "../access/presented.ts";
import { createApi } from "../api/client.ts";
import { apiKey, basic, bearer, chooseCredentials, sharedAccount } from "../api/credentials.ts";
import { serving } from "../core/environment.ts";
import { createGuard } from "../http/guards.ts";
import { settingDefinitions } from "../project/src/settings.stand-in.ts";
import { onBehalfOf, tokenExchange } from "./exchange.ts";
import { authorizationCode } from "./person.ts";
import { requestTokens } from "./requests.ts";

const [api, issuer] = [await mockApi(), await mockApi()];
afterAll(() => Promise.all([api, issuer].map((each) => each[Symbol.asyncDispose]())));
afterEach(() => {
  api.requests.length = issuer.requests.length = 0;
  serving.isShared = false;
  delete settingDefinitions.TOKEN;
  vi.unstubAllEnvs();
});

const names = {
  token: "TOKEN",
  clientId: "ID",
  clientSecret: "SECRET",
  authorizationUrl: "LOGIN_URL",
  tokenUrl: "TOKEN_URL",
  redirectUrl: "REDIRECT_URL",
  tokenParameters: "FIELDS",
};
const fieldsOf = ({ body }) => Object.fromEntries(new URLSearchParams(String(body)));

/** What the API is sent for a caller of a shared endpoint. */
async function sentFor(presented, options = {}, more = {}) {
  serving.isShared = true;
  const caller = { id: "ada", scopes: [], claims: {} };
  if (presented) presentedTokens.set(caller, presented);
  const credentials = { account: authorizationCode({ ...names, ...options }) };
  const settings = {
    URL: api.url,
    TOKEN: "set-token",
    ID: "id",
    SECRET: "client-secret",
    TOKEN_URL: issuer.url,
    ...more,
  };
  const context = { signal: new AbortController().signal, settings, caller };
  await createApi({ baseUrl: "URL", credentials, security: [["account"]] }).send(
    { path: "/" },
    context,
  );
  return api.requests.at(-1).headers.authorization;
}

test("on a shared endpoint, a token counts only as a stated shared account or as the caller's own", async () => {
  await expect(sentFor("mcp-token")).rejects.toThrow("does not act as its owner");
  expect([api.requests, issuer.requests]).toEqual([[], []]);
  expect(await sentFor("mcp-token", { callers: "shared", prefix: "Token" })).toBe(
    "Token set-token",
  );
  settingDefinitions.TOKEN = { header: "X-Token" };
  expect(await sentFor("mcp-token")).toBe("Bearer set-token");
  await expect(sentFor("mcp-token", {}, { TOKEN: undefined })).rejects.toThrow("header X-Token");
});

test.each([
  ["a sign-in", {}, ""],
  ["a proxy that signs callers in", undefined, "true"],
])("with %s, a plain token, login or key serves callers only as stated", (_, signIn, byProxy) => {
  const choose = (credential) => () => chooseCredentials([[credential]], () => "set");
  createGuard([]);
  expect(choose(bearer("TOKEN"))).not.toThrow();
  vi.stubEnv("AUTH_BY_PROXY", byProxy);
  createGuard([], signIn);
  for (const personal of [
    bearer("TOKEN"),
    basic("TOKEN", "PASSWORD"),
    apiKey("header", "key", "TOKEN"),
  ]) {
    expect(choose(personal)).toThrow("does not act as its owner");
    expect(choose(sharedAccount(personal))).not.toThrow();
  }
  settingDefinitions.TOKEN = { header: "X-Token" };
  expect(choose(bearer("TOKEN"))).not.toThrow();
});

test("Entra's on-behalf-of is asked as it documents", async () => {
  issuer.answer({ body: { access_token: "for-the-api" } });
  const options = { callers: onBehalfOf, scopes: ["api://shop/read"] };
  expect(await sentFor("adas-mcp-token", options)).toBe("Bearer for-the-api");
  expect(issuer.requests.map(fieldsOf)).toEqual([
    {
      grant_type: "urn:ietf:params:oauth:grant-type:jwt-bearer",
      assertion: "adas-mcp-token",
      requested_token_use: "on_behalf_of",
      scope: "api://shop/read",
    },
  ]);
});

test("an exchange that fails sends nothing, and shows no token", async () => {
  const options = { callers: tokenExchange };
  issuer.answer({
    status: 400,
    body: { error: "invalid_grant", error_description: "first-mcp-token?" },
  });
  await expect(sentFor("first-mcp-token", options, { FIELDS: "audience=shop" })).rejects.toThrow(
    /invalid_grant.*\[secret\]\?/,
  );
  expect(fieldsOf(issuer.requests[0])).toMatchObject({
    audience: "shop",
    requested_token_type: "urn:ietf:params:oauth:token-type:access_token",
  });
  issuer.answer({ body: { access_token: "second-mcp-token" } });
  await expect(sentFor("second-mcp-token", options)).rejects.toThrow("own token back");
  await expect(sentFor(undefined, options)).rejects.toThrow("has not signed in");
  expect(api.requests).toEqual([]);
});

test("providers that stray from the standard are understood", async () => {
  const client = {
    names,
    values: { clientId: "id", clientSecret: "client-secret" },
    userAgent: "a/1",
  };
  const refresh = () =>
    requestTokens(client, { token_endpoint: issuer.url }, "refresh_token", {
      refresh_token: "the-refresh-token",
    });
  issuer.answer(({ headers }) =>
    headers.authorization
      ? {
          body: {
            access_token: "new",
            token_type: "bot",
            scope: ["a"],
            refresh_token: null,
            id_token: "x",
          },
        }
      : { status: 401 },
  );
  expect(await refresh()).toEqual({ accessToken: "new" });
  issuer.answer({
    body: { error: "bad_refresh_token", error_description: "the-refresh-token is old" },
  });
  await expect(refresh()).rejects.toMatchObject({
    code: "bad_refresh_token",
    message: expect.stringContaining("[secret] is old"),
  });
});
