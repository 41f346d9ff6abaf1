import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { servedTools } from "../../behaviours/served.ts";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { apiProject } from "../../testing/projects/api-project.ts";
import { connect, textOf } from "../../testing/connect.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { buildProject, npm } from "../../testing/workspace.ts";
import { listedTool } from "../registrations/listing.ts";
import { convertToOwnCode } from "../../behaviours/http/convert.ts";

const converted = (project) =>
  [...project.tools, ...project.resources].reduce(
    (next, { id }) => convertToOwnCode(next, id).value,
    project,
  );

const variants = [...sdkTargets.map((target) => [target, "requests"]), ["sdk-2", "converted code"]];

describe.each(variants)("on %s, as %s", (target, kind) => {
  const requests = { ...apiProject, server: { ...apiProject.server, target } };
  const project = kind === "requests" ? requests : converted(requests);
  let built, api, connection, tools;
  const call = (name, args = {}) => connection.client.callTool({ name, arguments: args });
  const last = () => api.requests.at(-1);

  beforeAll(async () => {
    [built, api] = await Promise.all([buildProject(project), mockApi()]);
    const env = {
      SHOP_URL: `${api.url}/v1`,
      SHOP_TOKEN_URL: `${api.url}/token`,
      SHOP_KEY: "sample-key",
      SHOP_ID: "id",
      SHOP_SECRET: "sample-secret",
    };
    connection = await connect(built.dir, { env, client: target });
    ({ tools } = await connection.client.listTools());
  });
  afterAll(async () => {
    for (const each of [connection, api, built]) await each?.[Symbol.asyncDispose]();
  });

  test("has no problems, type-checks, and lists what the page says", async () => {
    const { problems, listingCost } = compile(project);
    expect(problems).toEqual([]);
    expect(
      project.tools.every(({ behaviour }) => behaviour === (kind === "requests" ? "http" : "code")),
    ).toBe(true);
    await npm(built.dir, "run", "typecheck");
    expect(tools).toEqual(servedTools(requests).map((tool) => listedTool(tool, project.schemas)));
    expect(listingCost.bytes).toBe(Buffer.byteLength(JSON.stringify(tools)));
  });

  test("puts each input in its place", async () => {
    api.answer({ body: { id: 1, name: "Rye", internal: true } });
    const result = await call("shop_update_item", {
      id: "a/1",
      tags: ["x", "y,z"],
      trace: "t",
      owner: "9007199254740993",
      note: null,
    });
    expect(last()).toMatchObject({
      method: "PUT",
      url: "/v1/items/a%2F1?tags=x,y%2Cz&v=1&v=2",
      headers: {
        "x-trace": "t",
        "x-key": "sample-key",
        "content-type": "application/merge-patch+json",
        accept: "application/json",
      },
    });
    expect(last().body.toString()).toBe('{"owner id":9007199254740993,"note":null}');
    expect(textOf(result)).toBe('{"id":1,"name":"Rye"}');

    await call("shop_update_item", { id: "b" });
    expect([last().url, last().body.length, last().headers["content-type"]]).toEqual([
      "/v1/items/b?v=1&v=2",
      0,
      undefined,
    ]);
  });

  test("refuses a bad input before any request, and reports an error status", async () => {
    const before = api.requests.length;
    expect(await call("shop_update_item", { id: ".." })).toMatchObject({ isError: true });
    expect(api.requests).toHaveLength(before);
    api.answer({ status: 422, body: { detail: "No such owner for sample-key." } });
    const result = await call("shop_update_item", { id: "a" });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/422.*\n.*No such owner for \[secret\]/);
  });

  test("uploads a file with an OAuth token, and returns an image", async () => {
    api.answer(
      { body: { access_token: "sample-token" } },
      { headers: { "content-type": "image/png" }, body: Buffer.from([0, 255]) },
    );
    const result = await call("shop_upload", { scan: "AP/+", name: "a.bin" });
    expect(last().headers.authorization).toBe("Bearer sample-token");
    expect(last().body.toString("latin1")).toContain(
      'filename="a.bin"\r\nContent-Type: image/png\r\n\r\n\x00\xff\xfe\r\n',
    );
    expect(result.content).toEqual([{ type: "image", data: "AP8=", mimeType: "image/png" }]);
  });

  test("a reply that strays from the output schema reaches a client that checks", async () => {
    const stray = { count: "6", owner: { name: null, extra: 1 }, shelves: 3 };
    api.answer(
      { body: stray },
      { body: [1] },
      { status: 204 },
      { body: { rows: Array(30_000).fill(1) } },
    );
    expect((await call("shop_stock")).structuredContent).toEqual(stray);
    expect((await call("shop_stock")).structuredContent).toEqual({ result: [1] });
    expect(textOf(await call("shop_stock"))).toContain("succeeded");
    expect((await call("shop_stock")).structuredContent._cut).toContain("Ask for less");
    expect(last().headers["x-key"]).toBeUndefined();
  });

  test("cancelling the call closes the request", async () => {
    const cancel = new AbortController();
    const closed = new Promise((resolve) =>
      api.answer((_, response) => {
        response.on("close", resolve);
        cancel.abort();
      }),
    );
    const options = [...(target === "sdk-1" ? [undefined] : []), { signal: cancel.signal }];
    await expect(
      connection.client.callTool({ name: "shop_stock", arguments: {} }, ...options),
    ).rejects.toThrow(/abort/i);
    await closed;
  });

  test("reads a resource", async () => {
    api.answer({ body: { id: "a b" } });
    const { contents } = await connection.client.readResource({ uri: "shop://items/a%20b" });
    expect(last().url).toBe("/v1/items/a%20b");
    expect(contents).toMatchObject([{ mimeType: "application/json", text: '{"id":"a b"}' }]);
  });
});

test("only the pieces in use are copied", () => {
  const [api] = apiProject.apis;
  const plain = {
    ...apiProject,
    apis: [{ ...api, credentials: api.credentials.slice(0, 1) }],
    tools: apiProject.tools.slice(0, 1),
  };
  const optional = (project) =>
    compile(project)
      .files.map(({ path }) => path)
      .filter((path) => /oauth|multipart|search/.test(path));
  expect(optional(plain)).toEqual([]);
  expect(optional(apiProject)).toEqual([
    "src/runtime/api/multipart.ts",
    "src/runtime/api/oauth.ts",
  ]);
});

test("a request with an error is not converted, and says why", () => {
  expect(convertToOwnCode({ ...apiProject, apis: [] }, "shop_stock").message).toContain(
    "API is missing",
  );
});
