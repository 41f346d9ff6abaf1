// Runs generated projects on Askr itself, wherever its packages install.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listedTool } from "../../emit/registrations/listing.ts";
import { sdkTargets } from "../../project/choices.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { buildOnAskr, whyNoAskr } from "../askr.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { changed } from "../projects/designs.ts";
import { expectExampleToAnswer, invalidCall } from "../example-calls.ts";
import { bearer, httpClient, initialize, send, toolCall } from "../http-client.ts";
import { importAll, jsonBody, openApi } from "../imports.ts";
import { PUBLIC_URL, startIssuer } from "../services/issuer.ts";
import { codeTool, fixedResource, handlerCode } from "../projects/items.ts";
import { mockApi } from "../services/mock-api.ts";
import { teamProject } from "../projects/team-project.ts";
import { npm } from "../workspace.ts";

const obstacle = await whyNoAskr();
if (obstacle) console.warn(`The tests on Askr are skipped: ${obstacle}.`);
const transports = ["stdio", "http"];
const names = (items) => items.map(({ name }) => name);
const PATIENCE = { timeout: 10_000 };

/** Builds a project once for a group of tests, and runs its own type check and tests. */
function builtOnce(project) {
  const built = {};
  beforeAll(async () => {
    const workspace = await buildOnAskr(project);
    built.dir = workspace.dir;
    return () => workspace[Symbol.asyncDispose]();
  });
  test("type-checks and passes its own tests", async () => {
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/fail 0\b/);
  });
  return built;
}

describe.skipIf(obstacle)("on Askr", () => {
  describe("the example", () => {
    // As the Try tab saves them, from an SDK.
    const refused = (text) => ({ content: [{ type: "text", text }], isError: true });
    const saved = (name, args, result) => ({ id: name, name, arguments: args, result });
    const built = builtOnce(
      changed(exampleProject, ({ tools: [lookup], resources: [, order] }) => {
        lookup.examples = [
          saved("unknown", { orderId: "B" }, refused('No order "B". Ids look like A-1001.')),
          saved("invalid", {}, refused("Input validation error: Invalid arguments")),
        ];
        order.examples = [saved("missing", { orderId: "B" }, { error: 'No order "B".' })];
      }),
    );
    const routes = transports.flatMap((transport) =>
      sdkTargets.map((client) => ({ transport, client })),
    );

    test.each(routes)("answers a client of $client over $transport", async (route) => {
      await using connection = await connect(built.dir, route);
      await expectExampleToAnswer(connection.client);
      await expect(connection.client.callTool(invalidCall)).rejects.toMatchObject({
        code: -32602,
        message: expect.stringContaining("orderId"),
      });
    });

    test("lists what the page shows, and checks Origin and Host", async () => {
      await using server = await serveHttp(built.dir);
      const list = (headers?) => send(server.url, { method: "tools/list" }, headers);
      expect(JSON.parse((await list()).body).result.tools).toEqual(
        exampleProject.tools.map((tool) => listedTool(tool, [])),
      );
      expect((await list({ origin: "http://localhost:6274" })).status).toBe(200);
      expect((await list({ origin: "https://other.example.test" })).status).toBe(403);
      expect((await list({ host: "other.example.test" })).status).toBe(403);
    });
  });

  describe.each([false, true])("an imported API, with search mode %s", (searchMode) => {
    const id = { name: "id", in: "path", required: true, schema: { type: "string" } };
    const item = { type: "object", properties: { count: { type: "integer", default: 1 } } };
    const { project } = importAll(
      openApi({
        "/items/{id}": { put: { operationId: "save", parameters: [id], ...jsonBody(item) } },
      }),
    );
    const built = builtOnce(
      changed(project, (p) => Object.assign(p.server, { searchMode, transport: "both" })),
    );

    test.each(transports)("is called over %s", async (transport) => {
      await using api = await mockApi({ body: { saved: true } });
      const env = { [project.settings[0].name]: api.url };
      await using connection = await connect(built.dir, { transport, env });
      const call = { name: project.tools[0].name, arguments: { id: "a/b", count: "2" } };
      const listed = names((await connection.client.listTools()).tools);
      const result = await connection.client.callTool(
        searchMode ? { name: listed.at(-1), arguments: call } : call,
      );
      expect([listed.includes(call.name), textOf(result)]).toEqual([!searchMode, '{"saved":true}']);
      expect(api.requests.map(({ method, url, body }) => [method, url, String(body)])).toEqual([
        ["PUT", "/items/a%2Fb", '{"count":2}'],
      ]);
    });
  });

  describe("a stateful server with OAuth", () => {
    const parts = [
      { uri: "team://parts/1", text: "one" },
      { uri: "team://parts/2", blob: "AA==" },
    ];
    const code = handlerCode(`return ${JSON.stringify({ contents: parts })};`);
    const built = builtOnce(
      changed(teamProject({ signIn: "oauth", stateful: true }), (p) => {
        p.resources.push(fixedResource("parts", "team://parts", "", { behaviour: "code", code }));
        for (let n = 0; n < 60; n++) p.tools.push(codeTool(`more_${n}`, "return 1;"));
      }),
    );
    let issuer, server;
    const as = async (claims?) => bearer(await issuer.token(claims));
    beforeAll(async () => {
      issuer = await startIssuer();
      server = await serveHttp(built.dir, { ...issuer.env, API_KEY: "the-owner's-key" });
    });
    afterAll(async () => {
      for (const each of [server, issuer]) await each?.[Symbol.asyncDispose]();
    });

    test("challenges a caller with no token, and publishes its metadata", async () => {
      const { status, headers } = await send(server.url, initialize);
      const { pathname } = new URL(
        /resource_metadata="(.+?)"/.exec(headers["www-authenticate"])[1],
      );
      const metadata = await send(new URL(pathname, server.url), undefined, {}, "GET");
      expect([status, JSON.parse(metadata.body).resource]).toEqual([401, PUBLIC_URL]);
    });

    test.each([
      ["hr:read", false],
      ["hr:read staff", true],
    ])("a caller with %s may use what needs more: %s", async (scope, isAllowed) => {
      await using client = await httpClient(server.url, "2025", { headers: await as({ scope }) });
      const completes = (ref, name) => client.complete({ ref, argument: { name, value: "" } });
      const outcomes = await Promise.all(
        [
          client.listTools().then(({ tools }) => names(tools).includes("payroll")),
          client.listResources().then(({ resources }) => names(resources).includes("Ada")),
          client.callTool({ name: "payroll" }),
          client.readResource({ uri: "team://budget" }),
          client.readResource({ uri: "staff://ada" }),
          client.getPrompt({ name: "review", arguments: { who: "Ada" } }),
          completes({ type: "ref/resource", uri: "staff://{name}" }, "name"),
        ].map((outcome) => outcome.then(Boolean, () => false)),
      );
      expect(new Set(outcomes)).toEqual(new Set([isAllowed]));
    });

    test("a handler gets the caller's credential, and never the owner's", async () => {
      const whose = async (key) => {
        const headers = { ...(await as()), ...key };
        await using client = await httpClient(server.url, "2025", { headers });
        return textOf(await client.callTool({ name: "whose" }));
      };
      expect(JSON.parse(await whose({ "x-api-key": "hers" }))).toMatchObject({
        caller: "ada",
        key: "hers",
      });
      expect(await whose({})).toContain("Send your own API_KEY");
    });

    test("a session serves only its caller, and sends progress on its stream", async () => {
      const { headers } = await send(server.url, initialize, await as());
      const session = { "mcp-session-id": headers["mcp-session-id"], ...(await as()) };
      const stranger = { ...session, ...(await as({ sub: "bob" })) };
      expect((await send(server.url, toolCall("echo"), stranger)).status).toBe(404);

      const stream = await fetch(server.url, {
        headers: { ...session, accept: "text/event-stream" },
      });
      const params = { name: "wait", arguments: { ms: 0 }, _meta: { progressToken: 7 } };
      await send(server.url, { method: "tools/call", params }, session);
      let heard = "";
      for await (const text of stream.body.pipeThrough(new TextDecoderStream()))
        if ((heard += text).includes("notifications/progress")) break;
      expect(heard).toContain('"progressToken":7,"progress":1,"total":2');
    });

    test("on stdio, one page has every tool but the one that must ask first", async () => {
      await using connection = await connect(built.dir);
      const { client } = connection;
      const page = await client.request({ method: "tools/list" });
      expect(names(page.tools)).toEqual(expect.arrayContaining(["payroll", "more_59"]));
      await expect(client.callTool({ name: "erase" })).rejects.toThrow("not found");
      expect((await client.readResource({ uri: "team://parts" })).contents).toEqual(parts);
      const ref = { type: "ref/prompt", name: "greet" };
      const { completion } = await client.complete({ ref, argument: { name: "tone", value: "w" } });
      expect(completion.values).toEqual(["warm"]);
    });

    test("on stdio, calls run side by side, can be cancelled, and announce changes", async () => {
      await using connection = await connect(built.dir);
      const { client } = connection;
      const wait = (ms, options?) => client.callTool({ name: "wait", arguments: { ms } }, options);
      const many = await Promise.all(Array.from({ length: 40 }, () => wait(200)));
      expect(new Set(many.map(textOf))).toEqual(new Set(["waited"]));

      const cancel = new AbortController();
      await wait(60_000, { signal: cancel.signal, onprogress: () => cancel.abort() }).catch(
        () => {},
      );
      await expect.poll(() => connection.stderr(), PATIENCE).toContain("saw the abort");

      const changes = [];
      client.setNotificationHandler(
        "notifications/resources/list_changed",
        ({ method }) => void changes.push(method),
      );
      await client.callTool({ name: "touch", arguments: { uri: "team://logo" } });
      await expect.poll(() => changes, PATIENCE).toHaveLength(1);
    });
  });

  test("the routes mount on an application's router, and obey its auth", async () => {
    await using built = await buildOnAskr(teamProject({}));
    await writeFile(
      join(built.dir, "src/index.ts"),
      `import { listen } from "@askrjs/node";
import { createRouter, createServerApp } from "@askrjs/server";
import { mountMcp } from "./runtime/endpoint.js";
import { definition } from "./server.js";

const router = createRouter().get("/own", (context) => context.text("own"));
mountMcp(router, "/api/mcp", definition);
const resolve = async ({ headers }: Request) => {
  const scopes = headers.get("x-scopes")?.split(" ");
  return { authenticated: true, principal: { id: "ada" }, session: null, tenant: null, scopes };
};
const server = await listen(createServerApp({ router, auth: { resolve } }));
const { port } = server.address() as { port: number };
console.error("listening on http://127.0.0.1:" + port + "/api/mcp");`,
    );
    await npm(built.dir, "run", "build");
    await using server = await serveHttp(built.dir);
    const payroll = async (headers) => (await send(server.url, toolCall("payroll"), headers)).body;
    expect(await payroll({ "x-scopes": "hr:read staff" })).toContain("salaries");
    expect(await payroll({})).toContain("not found");
    const foreign = { origin: "https://other.example.test" };
    expect(await payroll(foreign)).toContain("Origin is not allowed");
    expect((await send(new URL("/own", server.url), undefined, foreign, "GET")).body).toBe("own");
  });
});
