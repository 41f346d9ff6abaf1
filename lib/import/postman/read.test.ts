import { expect, test } from "vitest";
import { connect } from "../../testing/connect.ts";
import { importAll } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { buildProject } from "../../testing/workspace.ts";

const raw = '{\n // a comment\n "name": "{{name}}", "count": {{count}},\n}';
const collection = {
  info: { name: "Shop", description: "Use the token made-up-1234." },
  variable: [
    { key: "base", value: "https://shop.test/v1" },
    { key: "token", value: "made-up-1234" },
    { key: "tenant", value: "north" },
  ],
  auth: { type: "bearer", bearer: [{ key: "token", value: "{{token}}" }] },
  item: [
    {
      name: "Orders",
      item: [
        {
          name: "Get order",
          request: {
            header: [
              { key: "X-Tenant", value: "{{tenant}}" },
              { key: "X-Off", value: "1", disabled: true },
            ],
            url: {
              raw: "{{base}}/orders/:id",
              query: [{ key: "full", value: "true", disabled: true }],
              variable: [{ key: "id", description: "The order." }],
            },
          },
        },
        {
          name: "Add order",
          request: { method: "POST", url: "{{base}}/orders", body: { mode: "raw", raw } },
        },
        {
          name: "Add scan",
          request: {
            method: "POST",
            url: { host: ["{{base}}"], path: ["orders"] },
            auth: { type: "apikey", apikey: { key: "X-Site", value: "other-5678" } },
            body: { mode: "formdata", formdata: [{ key: "scan", type: "file" }] },
          },
        },
      ],
    },
    { name: "Status", request: { url: "{{base}}/status", auth: { type: "noauth" } } },
    { name: "Draft", request: {} },
  ],
};

test("each request becomes a tool, even two with one method and path", () => {
  const { project, notes } = importAll(collection);
  const tools = project.tools.map(({ id, name, input }) => [
    id,
    name,
    input.fields.map((field) => field.name).join(),
  ]);
  expect(tools).toEqual([
    ["GET /orders/{id}", "shop_get_order", "id,full"],
    ["POST /orders", "shop_add_order", "name,count"],
    ["POST /orders (2)", "shop_add_scan", "scan,scan_filename"],
    ["GET /status", "shop_get_status", ""],
  ]);
  expect(project.tools[0].request.parameters).toContainEqual(
    expect.objectContaining({ name: "X-Tenant", value: "north" }),
  );
  expect(notes).toContainEqual({ kind: "skipped", where: "Draft", message: "It has no URL." });
});

test("authentication is inherited, and its values appear nowhere", () => {
  const imported = importAll({ collection });
  expect(imported.project.settings.map(({ name }) => name)).toEqual([
    "SHOP_BASE_URL",
    "SHOP_TOKEN",
    "SHOP_SITE",
  ]);
  expect(imported.project.tools.map(({ request }) => request.security)).toEqual([
    undefined,
    undefined,
    [["Site"]],
    [],
  ]);
  expect(JSON.stringify(imported)).not.toMatch(/made-up-1234|other-5678/);
});

test("secrets in variables stay out, whatever the variables are called", () => {
  const variable = [
    { key: "hook", value: "https://a.test/hooks/Zq8madeUp41xTheValue77ab" },
    { key: "site", value: "north-5678", type: "secret" },
  ];
  const request = {
    method: "POST",
    url: "{{hook}}",
    header: [{ key: "X-Site", value: "{{site}}" }],
  };
  const imported = importAll({ info: {}, variable, item: [{ request }] });
  expect(JSON.stringify(imported)).not.toMatch(/Zq8madeUp|north-5678/i);
  expect(imported.project.tools[0]).toMatchObject({
    input: { fields: [] },
    request: { path: "/hooks/{key}" },
  });
});

test("a base URL that only an environment defines is a required setting", () => {
  const [setting] = importAll({ ...collection, variable: [] }).project.settings;
  expect(setting).toEqual({
    id: "SHOP_BASE_URL",
    name: "SHOP_BASE_URL",
    description: "The API's base URL.",
    required: true,
    secret: false,
  });
});

const only = (request, rest) =>
  importAll({ info: { name: "Shop" }, item: [{ request }], ...rest }).project;

test.each([
  ["{{url}}users/:id", "/users/{id}"],
  [{ raw: "{{url}}users.json", host: ["{{url}}users", "json"] }, "/users.json"],
  ["{{shop}}api.example.com/users", "/users"],
])("%j follows a base URL that the collection does not give", (url, path) => {
  expect(only({ url }).tools[0].request.path).toBe(path);
});

test("a type in place of a value gives the input's type, and is never sent", () => {
  const [tool] = only({
    method: "POST",
    url: "https://a.test/x?limit=<integer>&format=<string>",
    header: [{ key: "Shop", value: "<string>" }],
    body: { mode: "raw", raw: '{"sum": "<number>", "paid": <boolean>, "ids": ["<long>"]}' },
  }).tools;
  expect(tool.input.fields.map(({ schema }) => (schema.items ?? schema).type)).toEqual([
    "string",
    "number",
    "string",
    "number",
    "boolean",
    "number",
  ]);
  expect(JSON.stringify(tool)).not.toContain("<");
});

test("OAuth sends its audience and other fields, and the token after its prefix", async () => {
  await using api = await mockApi({ body: { access_token: "issued-1" } });
  const oauth2 = {
    grant_type: "client_credentials",
    accessTokenUrl: `${api.url}/token`,
    audience: { a1: "https://shop.test/?a=b&c" },
    resource: {},
    headerPrefix: "Token ",
    tokenRequestParams: [
      { key: "org", value: "north side", enabled: true, send_as: "request_body" },
      { key: "v", value: "2", enabled: true, send_as: "request_url" },
      { key: "off", value: "1", enabled: false, send_as: "request_body" },
    ],
  };
  const project = only(`${api.url}/x`, { auth: { type: "oauth2", oauth2 } });
  await using built = await buildProject(project);
  const env = { SHOP_OAUTH_CLIENT_ID: "id", SHOP_OAUTH_CLIENT_SECRET: "made-up" };
  await using server = await connect(built.dir, { env });
  await server.client.callTool({ name: project.tools[0].name, arguments: {} });
  const [token, call] = api.requests;
  expect([token.url, call.headers.authorization]).toEqual(["/token?v=2", "Token issued-1"]);
  expect(Object.fromEntries(new URLSearchParams(token.body.toString()))).toEqual({
    grant_type: "client_credentials",
    audience: oauth2.audience.a1,
    org: "north side",
  });
});

test("token fields that are secret or unknown must be set", () => {
  const oauth2 = {
    grant_type: "client_credentials",
    audience: "{{audience}}",
    tokenRequestParams: [{ key: "api_key", value: "made-up" }],
  };
  const { settings } = only("https://a.test/x", { auth: { type: "oauth2", oauth2 } });
  expect(settings.at(-1)).toMatchObject({
    required: true,
    secret: true,
    description: expect.stringContaining("audience={audience}&api_key={key}."),
  });
});
