import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { importAll, openApi } from "../../testing/imports.ts";
import { afterReimport } from "../../testing/reimports.ts";

const authorizationUrl = "https://id.shop.test/authorize";
const tokenUrl = "https://id.shop.test/token";
const code = { authorizationUrl, tokenUrl, scopes: { read: "", write: "", offline_access: "" } };
const needing = (...security) => ({ "/a": { get: { security } } });

function imported(schemes, paths = needing({ oauth: ["read"] })) {
  const { project } = importAll(openApi(paths, { components: { securitySchemes: schemes } }));
  const settings = Object.fromEntries(project.settings.map((it) => [it.name, it.default]));
  return { project, settings, credentials: project.apis[0].credentials };
}
const withFlows = (flows, paths?) => imported({ oauth: { type: "oauth2", flows } }, paths);

test("a person is asked for what the operations need, and for no second alternative", () => {
  const paths = needing({ oauth: ["read", "none"] }, { oauth: ["write"] });
  const { credentials, settings, project } = withFlows({ authorizationCode: code }, paths);
  expect(credentials).toMatchObject([
    { type: "authorizationCode", scopes: ["read", "offline_access"] },
  ]);
  expect(settings).toStrictEqual({
    SHOP_BASE_URL: "https://shop.test/v1",
    SHOP_OAUTH_CLIENT_ID: undefined,
    SHOP_OAUTH_CLIENT_SECRET: undefined,
    SHOP_OAUTH_TOKEN: undefined,
    SHOP_OAUTH_AUTHORIZATION_URL: authorizationUrl,
    SHOP_OAUTH_TOKEN_URL: tokenUrl,
    SHOP_OAUTH_REDIRECT_URL: "http://127.0.0.1:8419/callback",
    SHOP_OAUTH_AUTHORIZATION_PARAMETERS: undefined,
    SHOP_OAUTH_TOKEN_PARAMETERS: undefined,
  });
  expect(project.settings.filter(({ required }) => required)).toEqual([]);
});

test("a long list of scopes means any of them, and a flow asks for none that is only another's", () => {
  const many = Array.from({ length: 30 }, (_, index) => `scope${index}`);
  const { credentials } = withFlows(
    { authorizationCode: code, clientCredentials: { tokenUrl, scopes: { read: "", jobs: "" } } },
    {
      "/me": { get: { security: [{ oauth: many }] } },
      ...needing({ oauth: ["read", "write", "jobs", "unlisted"] }),
    },
  );
  expect(credentials.map(({ scopes }) => scopes.toSorted())).toEqual([
    ["offline_access", "read", "unlisted", "write"],
    ["jobs", "read", "unlisted"],
  ]);
});

test("client credentials get a setting for an audience, which may stay empty", () => {
  const { project, credentials } = withFlows({ clientCredentials: { tokenUrl } });
  expect(
    project.settings.find(({ id }) => id === credentials[0].tokenParametersSetting),
  ).toMatchObject({
    name: "SHOP_OAUTH_TOKEN_PARAMETERS",
    required: false,
  });
});

test("Swagger's flow, a device flow and relative addresses are read", () => {
  const swagger = imported({ oauth: { type: "oauth2", flow: "accessCode", ...code } });
  expect(swagger.settings.SHOP_OAUTH_AUTHORIZATION_URL).toBe(authorizationUrl);
  const deviceAuthorization = { deviceAuthorizationUrl: "/device", tokenUrl, refreshUrl: "/again" };
  expect(withFlows({ deviceAuthorization }).settings).toMatchObject({
    SHOP_OAUTH_AUTHORIZATION_URL: undefined,
    SHOP_OAUTH_DEVICE_URL: "https://shop.test/device",
    SHOP_OAUTH_REFRESH_URL: "https://shop.test/again",
  });
});

test("client credentials and the token keep their settings beside a person's", () => {
  const { credentials } = withFlows({ authorizationCode: code, clientCredentials: { tokenUrl } });
  expect(credentials).toMatchObject([
    { tokenSetting: "SHOP_OAUTH_TOKEN", clientIdSetting: "SHOP_OAUTH_USER_CLIENT_ID" },
    { clientIdSetting: "SHOP_OAUTH_CLIENT_ID", tokenUrlSetting: "SHOP_OAUTH_TOKEN_URL" },
  ]);
});

test("an implicit flow is a token, unless the same requirement signs in", () => {
  const implicit = { type: "oauth2", flows: { implicit: { authorizationUrl } } };
  const typesFor = (requirement) =>
    imported(
      { implicit, oauth: { type: "oauth2", flows: { authorizationCode: code } } },
      needing(requirement),
    ).credentials.map(({ type }) => type);
  expect(typesFor({ implicit: [] })).toEqual(["bearer"]);
  expect(typesFor({ implicit: [], oauth: [] })).toEqual(["authorizationCode"]);
});

test("importing again turns a token into a sign-in, and later keeps its host and the owner's choice", () => {
  const describing = (flows, scopes = ["read"]) =>
    openApi(needing({ oauth: scopes }), {
      components: { securitySchemes: { oauth: { type: "oauth2", flows } } },
    });
  const named = ({ settings }, name) => settings.find((it) => it.name === name);
  const { project: pasted } = importAll(describing({ implicit: { authorizationUrl } }));
  const { project } = afterReimport(pasted, describing({ authorizationCode: code }));
  expect(project.apis[0].credentials).toMatchObject([
    { type: "authorizationCode", tokenSetting: named(pasted, "SHOP_OAUTH_TOKEN").id },
  ]);
  expect(named(project, "SHOP_OAUTH_TOKEN").required).toBe(false);
  expect(named(project, "SHOP_OAUTH_TOKEN_URL").default).toBe(tokenUrl);

  project.apis[0].credentials[0].callers = "shared";
  const moved = { authorizationCode: { ...code, tokenUrl: "https://elsewhere.test/token" } };
  const { project: later } = afterReimport(project, describing(moved, ["write"]));
  expect(named(later, "SHOP_OAUTH_TOKEN_URL").default).toBe(tokenUrl);
  expect(later.apis[0].credentials).toMatchObject([
    { callers: "shared", scopes: ["write", "offline_access"] },
  ]);
});

test("a Postman collection's sign-in keeps its addresses and fields, and no secret", () => {
  const stated = {
    authUrl: authorizationUrl,
    accessTokenUrl: tokenUrl,
    clientSecret: "made-up-0123456789",
    scope: "read",
    audience: "shop",
  };
  const oauth2 = Object.entries(stated).map(([key, value]) => ({ key, value }));
  const { project } = importAll({
    info: {
      name: "Shop",
      schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json",
    },
    auth: { type: "oauth2", oauth2 },
    item: [{ name: "a", request: { method: "GET", url: "https://shop.test/a" } }],
  });
  expect(project.apis[0].credentials).toMatchObject([
    { type: "authorizationCode", scopes: ["read"] },
  ]);
  expect(project.settings.map((it) => it.default)).toEqual(
    expect.arrayContaining([authorizationUrl, tokenUrl, "audience=shop"]),
  );
  expect(JSON.stringify(project)).not.toContain(stated.clientSecret);
});

test.each([
  [{ signIn: "oauth" }, {}, ["account-unstated"]],
  [{ signIn: "oauth", transport: "stdio" }, {}, []],
  [{}, {}, []],
  [{ deploy: { docker: true } }, {}, ["account-unstated"]],
  [{ deploy: { worker: true } }, {}, ["account-unstated"]],
  [{ deploy: { url: "mcp.shop.test" } }, {}, ["account-unstated"]],
  [{ signIn: "token" }, { callers: "shared" }, []],
  [{ signIn: "token" }, { callers: "onBehalfOf" }, ["exchange-without-oauth"]],
])("a server with %j and a credential with %j has the problems %j", (server, stated, codes) => {
  const { project, credentials } = withFlows({ authorizationCode: code });
  const problems = check({
    ...project,
    server: { ...project.server, transport: "http", ...server },
    apis: [{ ...project.apis[0], credentials: [{ ...credentials[0], ...stated }] }],
  });
  expect(problems.filter(({ path }) => path[0] === "apis").map(({ code }) => code)).toEqual(codes);
});
