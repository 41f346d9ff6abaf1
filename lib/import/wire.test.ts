import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../testing/connect.ts";
import { importAll, jsonBody, openApi, valueOf } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { buildProject } from "../testing/workspace.ts";
import { mergeImport } from "./merge.ts";

const BIG = "9007199254740993";
const [list, colour] = [["a", "b"], { R: 1, G: 2 }];
const int64 = { type: "integer", format: "int64" };
const Tree = { properties: { id: int64, kids: { items: { $ref: "#/components/schemas/Tree" } } } };
const get = (place, rest) => ({ get: { parameters: [{ name: "v", in: place, ...rest }] } });
const styled = (place, style, explode) => get(place, { style, explode, schema: {} });
const swagger = (place, collectionFormat) =>
  get(place, { type: "array", items: { type: "string" }, collectionFormat });
const content = (type) => ({ content: { [type]: { schema: { type: "object" } } } });

// Each row: the path, its operation, the arguments, and what the request must hold.
const openApiRows = [
  ["/label/{v}", styled("path", "label", true), { v: list }, { url: "/label/.a.b" }],
  ["/matrix/{v}", styled("path", "matrix"), { v: colour }, { url: "/matrix/;v=R,1,G,2" }],
  ["/simple/{v}", styled("path", "simple", true), { v: colour }, { url: "/simple/R=1,G=2" }],
  ["/form", styled("query"), { v: colour }, { url: "/form?R=1&G=2" }],
  [
    "/deep",
    styled("query", "deepObject", true),
    { v: colour },
    { url: "/deep?v%5BR%5D=1&v%5BG%5D=2" },
  ],
  [
    "/reserved",
    get("query", { allowReserved: true, schema: {} }),
    { v: "a/b" },
    { url: "/reserved?v=a/b" },
  ],
  [
    "/json",
    get("query", content("application/json")),
    { v: { a: 1 } },
    { url: "/json?v=%7B%22a%22%3A1%7D" },
  ],
  [
    "/whole",
    get("querystring", content("application/x-www-form-urlencoded")),
    { query: colour },
    { url: "/whole?R=1&G=2" },
  ],
  ["/fixed?beta=true#label", styled("query"), { v: "" }, { url: "/fixed?beta=true&v=" }],
  ["/header", styled("header"), { v: list }, { headers: { v: "a,b" } }],
  ["/cookie", styled("cookie"), { v: 0 }, { headers: { cookie: "v=0" } }],
  ["/id/{v}", get("path", { schema: int64 }), { v: BIG }, { url: `/id/${BIG}` }],
  [
    "/choice",
    { post: jsonBody({ properties: { id: { type: "integer", enum: [1, BIG] } } }) },
    { id: BIG },
    { body: `{"id":${BIG}}` },
  ],
  [
    "/ids",
    { post: jsonBody({ properties: { rows: { items: { properties: { id: int64 } } } } }) },
    { rows: [{ id: BIG }, { id: 5 }] },
    { body: `{"rows":[{"id":${BIG}},{"id":5}]}` },
  ],
  [
    "/tree",
    { post: jsonBody({ $ref: "#/components/schemas/Tree" }) },
    { kids: [{ kids: [{ id: BIG, kids: [{ id: BIG }] }] }] },
    { body: `{"kids":[{"kids":[{"id":${BIG},"kids":[{"id":${BIG}}]}]}]}` },
  ],
  [
    "/part",
    {
      post: {
        requestBody: {
          content: {
            "multipart/form-data": {
              schema: { properties: { row: { properties: { id: int64 } } } },
            },
          },
        },
      },
    },
    { row: { id: BIG } },
    { body: expect.stringContaining(`{"id":${BIG}}`) },
  ],
  [
    "/more",
    { post: jsonBody({ properties: { a: {} }, additionalProperties: true }) },
    { a: 1, body: { b: 2 } },
    { body: '{"b":2,"a":1}' },
  ],
  [
    "/optional",
    {
      post: {
        requestBody: {
          ...jsonBody({ properties: { a: {} }, required: ["a"] }).requestBody,
          required: false,
        },
      },
    },
    {},
    { body: "" },
  ],
  [
    "/patch",
    { patch: { requestBody: content("application/merge-patch+json") } },
    { body: { a: null } },
    { headers: { "content-type": "application/merge-patch+json" }, body: '{"a":null}' },
  ],
];
const swaggerRows = [
  ["/csv", swagger("query"), { v: list }, { url: "/csv?v=a,b" }],
  ["/tsv", swagger("query", "tsv"), { v: list }, { url: "/tsv?v=a%09b" }],
  ["/multi", swagger("query", "multi"), { v: list }, { url: "/multi?v=a&v=b" }],
  ["/pipes", swagger("header", "pipes"), { v: list }, { headers: { v: "a|b" } }],
  [
    "/grid",
    get("query", { type: "array", items: swagger().get.parameters[0], collectionFormat: "pipes" }),
    { v: [list, list] },
    { url: "/grid?v=a,b%7Ca,b" },
  ],
  ["/fields", { post: swagger("formData").get }, { v: list }, { body: "v=a,b" }],
];

let api, project, workspace, server;

beforeAll(async () => {
  api = await mockApi();
  const [modern, older] = [
    openApi(Object.fromEntries(openApiRows.map((row) => row.slice(0, 2))), {
      components: { schemas: { Tree } },
    }),
    { swagger: "2.0", paths: Object.fromEntries(swaggerRows.map((row) => row.slice(0, 2))) },
  ].map((source) => importAll(source, { baseUrl: api.url }).project);
  project = valueOf(mergeImport(modern, older)).project;
  workspace = await buildProject(project);
  server = await connect(workspace.dir);
});
afterAll(async () => {
  for (const resource of [server, workspace, api]) await resource?.[Symbol.asyncDispose]();
});

test.each([...openApiRows, ...swaggerRows])(
  "%s goes on the wire as described",
  async (path, _, given, expected) => {
    const { name } = project.tools.find(({ id }) => id.split(" ")[1] === path);
    const result = await server.client.callTool({ name, arguments: given });
    expect(result.content).toEqual([{ type: "text", text: '{"ok":true}' }]);
    const seen = api.requests.at(-1);
    expect({ ...seen, body: seen.body.toString() }).toMatchObject(expected);
  },
);

test("secrets deep in a JSON body are sent from settings, beside the caller's values", async () => {
  const example = {
    login: { user: "ada", password: "made-up-1" },
    "a/b": { token: "made-up-2" },
    rows: [{ n: 1, apiKey: "made-up-3" }],
  };
  const { project } = importAll(`curl ${api.url}/x --json '${JSON.stringify(example)}'`);
  expect(JSON.stringify(project.tools[0].input)).not.toMatch(/password|token|apiKey/);
  const secrets = project.settings.filter(({ secret }) => secret);
  const env = Object.fromEntries(secrets.map(({ name }, index) => [name, `real-${index}`]));
  await using built = await buildProject(project);
  await using own = await connect(built.dir, { env });
  const sent = async (given) => {
    await own.client.callTool({ name: project.tools[0].name, arguments: given });
    return JSON.parse(api.requests.at(-1).body);
  };
  expect(await sent({ login: { user: "bo", password: "guess" }, rows: [{ n: 2 }] })).toEqual({
    login: { user: "bo", password: "real-0" },
    "a/b": { token: "real-1" },
    rows: [{ n: 2, apiKey: "real-2" }],
  });
  expect(await sent({})).toEqual({ login: { password: "real-0" }, "a/b": { token: "real-1" } });
});

test("a key in a server's path comes from its setting, and is masked where the API repeats it", async () => {
  const [stated, real] = ["madeUp", "secret"].map((start) => `${start}0123456789ABCDEFGHij`);
  await using echo = await mockApi(({ url }) => ({ status: 404, body: `No ${url}` }));
  const servers = [{ url: `${echo.url}/${stated}` }];
  const { project } = importAll(openApi({ "/a": { get: {} } }, { servers }));
  await using built = await buildProject(project);
  await using own = await connect(built.dir, { env: { SHOP_BASE_URL: `${echo.url}/${real}` } });
  const result = await own.client.callTool({ name: project.tools[0].name, arguments: {} });
  expect(echo.requests.at(-1).url).toBe(`/${real}/a`);
  expect(result.content[0].text).toContain("No /[secret]/a");
});

test("the key and the rest of a server's query reach the API", async () => {
  const servers = [{ url: `${api.url}/v1?version=2&api_key=made-up` }];
  const { project } = importAll(openApi({ "/a": { get: {} } }, { servers }));
  await using built = await buildProject(project);
  await using own = await connect(built.dir, { env: { SHOP_API_KEY_QUERY: "real" } });
  await own.client.callTool({ name: project.tools[0].name, arguments: {} });
  expect(api.requests.at(-1).url).toBe("/v1/a?version=2&api_key=real");
});
