// The reference is Postman's own runtime, against a mock.
import { deepEqual, equal } from "node:assert/strict";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../testing/connect.ts";
import { importAll } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { requireOutside } from "../../testing/outside.ts";
import { firstRunOf, meaningOf } from "../../testing/replays.ts";
import { buildProject } from "../../testing/workspace.ts";

const { Runner } = requireOutside("postman-runtime");
const { Collection } = requireOutside("postman-collection");

const listed = (values) => Object.entries(values).map(([key, value]) => ({ key, value }));
const auth = (type, values) => ({ type, [type]: listed(values) });
const post = (body, header = {}) => ({
  method: "POST",
  url: "{{base}}/x",
  body,
  header: listed(header),
});
const graphql = (query, variables) => post({ mode: "graphql", graphql: { query, variables } });

// Only the environment knows these, so they become inputs.
const environment = { who: 'A "b"', first: 3 };
const requests = {
  "a base that ends in a slash": { url: { raw: "{{url}}people", host: ["{{url}}people"] } },
  "a path after such a base": { url: "{{url}}people/{{id}}/notes?n={{id}}" },
  "parts that differ from the raw URL": {
    url: { raw: "{{base}}/old", host: ["{{base}}"], path: ["new"] },
  },
  "a path's own variable": {
    url: { host: ["{{base}}"], path: ["a", ":n"], variable: listed({ n: "5" }) },
  },
  "a variable of several segments": { url: "{{base}}/{{folder}}/a" },
  "an encoded query": {
    url: {
      host: ["{{base}}"],
      path: ["q"],
      query: listed({
        "filter%5Bstatus%5D": "a%20b+c",
        sum: "100% & more",
        v: "{{encoded}}",
        ver: "1.10",
      }),
    },
  },
  "an encoded variable in a raw query": { url: "{{base}}/q?v={{encoded}}&token={{token}}" },
  "a form, which is not decoded": post({
    mode: "urlencoded",
    urlencoded: listed({ a: "x%20y+z" }),
  }),
  "a form under a JSON header": post(
    { mode: "urlencoded", urlencoded: listed({ a: "1" }) },
    { "Content-Type": "application/json" },
  ),
  "a part of several lines": post({ mode: "formdata", formdata: listed({ a: "1\n\n2" }) }),
  "empty GraphQL variables": graphql("# All\nquery { a(id: {{id}}) }", ""),
  "variables in GraphQL variables": graphql(
    "query($a: Int, $b: ID) { a }",
    '{"a":{{id}},"b":"{{id}}"}',
  ),
  "the environment's variables in a GraphQL query": graphql(
    '{ a(who: "Dear {{who}}", first: {{first}}) }',
  ),
  "a stated user agent": { url: "{{base}}/u", header: listed({ "User-Agent": "shop/1" }) },
  "one token": { url: "{{base}}/one", auth: auth("bearer", { token: "made-up-1" }) },
  "another token, which replaces the header": {
    url: "{{base}}/two",
    auth: auth("bearer", { token: "made-up-2" }),
    header: listed({ Authorization: "Bearer unused" }),
  },
  "a header prefix": {
    url: "{{base}}/p",
    auth: auth("oauth2", { accessToken: "made-up-3", headerPrefix: "Token " }),
  },
  "a token in the query": {
    url: "{{base}}/p",
    auth: auth("oauth2", { accessToken: "made-up-4", addTokenTo: "queryParams" }),
  },
};
const env = {
  SHOP_BEARER_TOKEN: "made-up-1",
  SHOP_BEARER_2_TOKEN: "made-up-2",
  SHOP_OAUTH_TOKEN: "made-up-3",
  SHOP_ACCESS_TOKEN_QUERY: "made-up-4",
};

let api, project, workspace, server, reference;

beforeAll(async () => {
  api = await mockApi();
  const values = {
    base: `${api.url}/api`,
    url: `${api.url}/api/`,
    id: "7",
    folder: "a/b",
    encoded: "a%2Bb",
    token: "ETH",
  };
  const item = Object.entries(requests).map(([name, request]) => ({ name, request }));
  const collection = { info: { name: "Shop" }, variable: listed(values), item };

  project = importAll(collection).project;
  deepEqual(
    project.settings.flatMap((setting) => setting.default ?? []),
    [values.base],
  );
  workspace = await buildProject(project);
  server = await connect(workspace.dir, { env });

  // Postman pastes a value into a query as it is, so there it is written escaped.
  const variable = listed({ ...values, ...environment, who: 'A \\"b\\"' });
  const runner = new Runner();
  const run = await promisify(runner.run.bind(runner))(
    new Collection({ ...collection, variable }),
    {},
  );
  await new Promise((done) => run.start({ done }));
  reference = api.requests.splice(0);
  equal(reference.length, item.length);
});
afterAll(async () => {
  for (const resource of [server, workspace, api]) await resource?.[Symbol.asyncDispose]();
});

test.each(Object.keys(requests).map((name, index) => [name, index]))(
  "the tool sends what Postman does for %s",
  async (title, index) => {
    const { id, name } = project.tools[index];
    const given = { ...firstRunOf(project, id), ...(title.includes("environment") && environment) };
    await server.client.callTool({ name, arguments: given });
    const stated = title.includes("user agent") ? ["user-agent"] : [];
    expect(await meaningOf(api.requests.pop(), stated)).toEqual(
      await meaningOf(reference[index], stated),
    );
  },
);
