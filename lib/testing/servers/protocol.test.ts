import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { serveHttp, textOf } from "../connect.ts";
import {
  bearer,
  httpClient,
  initialize,
  newClient,
  send,
  targetsAndEras,
  toolCall,
} from "../http-client.ts";
import { startIssuer } from "../services/issuer.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject, npm } from "../workspace.ts";

const PATIENCE = { timeout: 10_000 };
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

describe.each(sdkTargets)("a stateful server on %s", (target) => {
  let built, issuer;
  const eras = targetsAndEras.filter(([each]) => each === target).map(([, era]) => era);
  const as = async (claims?) => bearer(await issuer.token(claims));
  beforeAll(async () => {
    built = await buildProject(
      teamProject({ target, signIn: "oauth", stateful: true, pageSize: 2 }),
    );
    issuer = await startIssuer();
  });
  afterAll(async () => {
    for (const each of [issuer, built]) await each?.[Symbol.asyncDispose]();
  });

  test("the project passes its own type check and tests", async () => {
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/fail 0/);
  });

  describe.each(
    eras.flatMap((era) => [
      ["stdio", era],
      ["http", era],
    ]),
  )("over %s, revision %s", (transport, era) => {
    let client, server, stderr, answer;
    const questions = [];
    const heard = [];

    async function open(capabilities) {
      if (server) {
        stderr ??= () => server.stderr();
        return httpClient(server.url, era, {
          capabilities,
          headers: await as({ scope: "staff hr:read" }),
        });
      }
      const stdio = new StdioClientTransport({
        command: process.execPath,
        args: [join(built.dir, "dist/index.js")],
        stderr: "pipe",
      });
      let text = "";
      stdio.stderr.on("data", (chunk) => (text += chunk));
      stderr ??= () => text;
      const opened = newClient(era, capabilities);
      await opened.connect(stdio);
      return opened;
    }
    beforeAll(async () => {
      if (transport === "http") server = await serveHttp(built.dir, issuer.env);
      client = await open({ elicitation: {} });
      client.setRequestHandler(
        "elicitation/create",
        ({ params }) => (questions.push(params.message), answer),
      );
      for (const method of ["message", "resources/updated", "resources/list_changed"])
        client.setNotificationHandler(
          `notifications/${method}`,
          ({ params }) => void heard.push(params?.data ?? params?.uri ?? method),
        );
    });
    afterAll(async () => {
      for (const each of [client, server]) await each?.[Symbol.asyncDispose]();
    });
    const call = (name, args = {}, options?) => client.callTool({ name, arguments: args }, options);

    test("every list comes in pages", async () => {
      for (const [method, key, sizes] of [
        ["tools/list", "tools", [2, 2, 2, 2, 2]],
        ["resources/list", "resources", [2, 2]],
        ["resources/templates/list", "resourceTemplates", [2]],
        ["prompts/list", "prompts", [2]],
      ]) {
        const pages = [];
        let cursor;
        do {
          const page = await client.request({ method, params: { cursor } });
          pages.push(page[key].map(({ name }) => name));
          cursor = page.nextCursor;
        } while (cursor);
        expect(pages.map((page) => page.length)).toEqual(sizes);
        expect(new Set(pages.flat()).size).toBe(pages.flat().length);
        await expect(client.request({ method, params: { cursor: "-1" } })).rejects.toMatchObject({
          code: -32602,
        });
      }
    });

    test("a confirmed tool runs once on a yes, and never otherwise", async () => {
      const no = [
        { action: "decline" },
        { action: "cancel" },
        { action: "accept", content: { ok: false } },
        { action: "accept" },
      ];
      for (answer of no) expect(textOf(await call("erase", { count: 1 }))).toContain("did not run");
      await using mute = await open({});
      const refused = await mute
        .callTool({ name: "erase", arguments: { count: 2 } })
        .then(textOf, (error) => error.code);
      expect(String(refused)).toContain(era === "2026" ? "-32021" : "could not be asked");
      answer = { action: "accept", content: { ok: true } };
      expect((await call("erase", { count: "many" })).isError).toBe(true);
      expect(textOf(await call("erase", { count: 3 }))).toBe("erased");
      expect(questions).toEqual([1, 1, 1, 1, 3].map((count) => `Run erase?\ncount: ${count}`));
      await expect.poll(() => stderr().match(/erased \w+/g), PATIENCE).toEqual(["erased 3"]);
    });

    test("progress arrives, and cancelling aborts the handler", async () => {
      const cancel = new AbortController();
      await expect(
        call("wait", { ms: 60_000 }, { signal: cancel.signal, onprogress: () => cancel.abort() }),
      ).rejects.toThrow(/abort/i);
      await expect
        .poll(stderr, PATIENCE)
        .toMatch(/saw the abort\n.*"name":"wait","outcome":"cancelled"/);
    });

    test("logs obey the client's level", async () => {
      for (const [level, expected] of [
        ["debug", ["small", "large"]],
        ["warning", ["large"]],
      ]) {
        heard.length = 0;
        if (era === "2025") await client.setLoggingLevel(level);
        await client.callTool({
          name: "chatter",
          ...(era === "2026" && { _meta: { "io.modelcontextprotocol/logLevel": level } }),
        });
        await expect.poll(() => heard, PATIENCE).toEqual(expected);
      }
    });

    test("a change reaches a client once, and only for what it subscribed to", async () => {
      const uri = "room://roof";
      if (era === "2025") await client.subscribeResource({ uri });
      else await client.listen({ resourcesListChanged: true, resourceSubscriptions: [uri] });
      heard.length = 0;
      await call("touch", { uri: "room://ground" });
      await call("touch", { uri });
      await expect
        .poll(() => heard, PATIENCE)
        .toEqual(["resources/list_changed", uri, "resources/list_changed"]);
    });

    test("arguments and variables are completed", async () => {
      const complete = async (ref, name, value) =>
        (await client.complete({ ref, argument: { name, value } })).completion.values;
      expect(await complete({ type: "ref/prompt", name: "greet" }, "tone", "form")).toEqual([
        "Formal",
        "informal",
      ]);
      expect(await complete({ type: "ref/prompt", name: "greet" }, "constructor", "")).toEqual([]);
      expect(await complete({ type: "ref/prompt", name: "review" }, "who", "a")).toEqual([]);
      expect(await complete({ type: "ref/resource", uri: "room://{floor}" }, "floor", "")).toEqual([
        "ground",
        "roof",
      ]);
    });

    test("a binary resource keeps its bytes", async () => {
      const [{ blob, mimeType }] = (await client.readResource({ uri: "team://logo" })).contents;
      expect([mimeType, [...Buffer.from(blob, "base64")]]).toEqual([
        "image/png",
        [137, 80, 0, 255],
      ]);
    });

    test("what hosts send as JSON text or null is mended, and the log line has no arguments", async () => {
      const sent = {
        text: "4711",
        count: "4711",
        flag: null,
        tags: '["a"]',
        place: '{"city":"Oslo"}',
      };
      const { input } = JSON.parse(textOf(await call("echo", sent)));
      expect(input).toEqual({ text: "4711", count: 4711, tags: ["a"], place: { city: "Oslo" } });
      await expect.poll(stderr, PATIENCE).toContain('"echo"');
      expect(JSON.parse(/.*"echo".*/.exec(stderr())[0])).toEqual({
        time: expect.any(String),
        method: "tools/call",
        name: "echo",
        outcome: "ok",
        ms: expect.any(Number),
        ...(transport === "http" && { caller: "ada" }),
      });
    });
  });

  const start = async (server, headers) => {
    const reply = await send(server.url, initialize, headers);
    return {
      status: reply.status,
      session: { ...headers, "mcp-session-id": reply.headers["mcp-session-id"] },
    };
  };
  const use = async (server, headers) => (await send(server.url, toolCall("echo"), headers)).status;

  test("a session serves only its caller, with the scopes and credential of each request", async () => {
    await using server = await serveHttp(built.dir, issuer.env);
    const { session } = await start(server, {
      ...(await as({ scope: "staff hr:read" })),
      "x-api-key": "first-key",
    });
    expect(await use(server, session)).toBe(200);
    const other = { ...session, ...(await as({ sub: "bob" })) };
    for (const method of ["GET", "DELETE"])
      expect((await send(server.url, undefined, other, method)).status).toBe(404);
    expect([await use(server, other), await use(server, await as())]).toEqual([404, 400]);

    const later = { ...session, ...(await as()), "x-api-key": "second" };
    expect((await send(server.url, toolCall("whose"), later)).body).toContain("second");
    for (const request of [
      toolCall("payroll"),
      { method: "resources/subscribe", params: { uri: "staff://ada" } },
      {
        method: "subscriptions/listen",
        params: { notifications: { resourceSubscriptions: ["team://budget"] } },
      },
    ])
      expect((await send(server.url, request, later)).status).toBe(403);

    expect((await send(server.url, undefined, session, "DELETE")).status).toBe(200);
    expect(await use(server, session)).toBe(404);
  });

  test("sessions have a cap, and an idle one makes room", async () => {
    await using server = await serveHttp(built.dir, {
      ...issuer.env,
      MAX_SESSIONS: "2",
      SESSION_IDLE_SECONDS: "1.5",
    });
    const headers = await as();
    expect((await start(server, { ...headers, accept: "text/html" })).status).toBe(406);
    await using listening = await httpClient(server.url, "2025", { headers });
    const tries = await Promise.all([1, 2, 3].map(() => start(server, headers)));
    expect(tries.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 503, 503]);
    await expect.poll(async () => (await start(server, headers)).status, PATIENCE).toBe(200);
    expect(await use(server, tries.find(({ status }) => status === 200).session)).toBe(404);
    // It is older, but its stream is open.
    expect((await listening.callTool({ name: "echo" })).isError).toBeFalsy();

    const left = { ...headers, "mcp-session-id": listening.transport.sessionId };
    await listening.close();
    await expect.poll(async () => (await pause(2_000), use(server, left)), PATIENCE).toBe(404);
  });

  test.skipIf(process.platform === "win32").each(eras)(
    "SIGTERM waits for calls, and not for listeners or cancelled calls (%s)",
    async (era) => {
      const server = await serveHttp(built.dir, issuer.env);
      await using client = await httpClient(server.url, era, { headers: await as() });
      if (era === "2026") await client.listen({ resourcesListChanged: true });
      const cancel = new AbortController();
      await client
        .callTool(
          { name: "wait", arguments: { ms: 60_000 } },
          { signal: cancel.signal, onprogress: () => cancel.abort() },
        )
        .catch(() => {});
      await expect.poll(() => server.stderr(), PATIENCE).toContain("saw the abort");
      let stopped = Promise.resolve();
      const result = await client.callTool(
        { name: "wait", arguments: { ms: 300 } },
        { onprogress: () => (stopped = server[Symbol.asyncDispose]()) },
      );
      await stopped;
      expect([textOf(result), server.stderr().includes("still running")]).toEqual([
        "waited",
        false,
      ]);
    },
  );
});
