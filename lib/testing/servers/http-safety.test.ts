import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { serveHttp, textOf } from "../connect.ts";
import { httpClient, send, targetsAndEras, toolCall } from "../http-client.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject } from "../workspace.ts";

const APP = "https://app.example.test";

describe.each(sdkTargets)("stateless HTTP with no sign-in on %s", (target) => {
  let built, server;
  const eras = targetsAndEras.filter(([each]) => each === target).map(([, era]) => era);
  beforeAll(async () => {
    built = await buildProject(teamProject({ target }));
    server = await serveHttp(built.dir, {
      ALLOWED_ORIGINS: `${APP}/`,
      ALLOWED_HOSTS: "MCP.example.test",
    });
  });
  afterAll(async () => {
    for (const each of [server, built]) await each?.[Symbol.asyncDispose]();
  });

  test("each bad request gets its status, and the next honest one is served", async () => {
    const call = toolCall("echo");
    for (const [status, body, headers, method] of [
      [403, call, { origin: "https://other.example.test" }],
      [403, call, { origin: "null" }],
      [403, undefined, { origin: "https://other.example.test" }, "OPTIONS"],
      [403, call, { host: "other.example.test" }],
      [400, "{broken"],
      [400, ""],
      [413, "", { "content-length": "5000000" }],
      [405, undefined, {}, "GET"],
      [405, undefined, {}, "DELETE"],
    ]) {
      const refused = await send(server.url, body, headers, method);
      expect([refused.status, refused.headers["access-control-allow-origin"]]).toEqual([
        status,
        undefined,
      ]);
      expect((await send(server.url, call, { host: "mcp.example.test:443" })).status).toBe(200);
    }
  });

  test("an allowed origin gets CORS, on errors too", async () => {
    const asked = { origin: APP, "access-control-request-headers": "authorization,x-api-key" };
    expect(await send(server.url, undefined, asked, "OPTIONS")).toMatchObject({
      status: 204,
      headers: {
        "access-control-allow-origin": APP,
        "access-control-allow-headers": "authorization,x-api-key",
      },
    });
    for (const body of [toolCall("echo"), "{broken"]) {
      expect((await send(server.url, body, { origin: APP })).headers).toMatchObject({
        "access-control-allow-origin": APP,
        "access-control-expose-headers": expect.stringContaining("www-authenticate"),
        vary: "origin",
      });
    }
    expect(await send(server.url, "", { origin: APP, "content-length": "5000000" })).toMatchObject({
      status: 413,
      headers: { "access-control-allow-origin": APP },
    });
  });

  test("the health check answers whatever Host a probe names", async () => {
    const health = await send(
      new URL("/health", server.url),
      undefined,
      { host: "probe.example.test" },
      "GET",
    );
    expect([health.status, health.body]).toEqual([200, '{"status":"ok"}']);
  });

  test("it does not start beyond loopback, unless something in front signs callers in", async () => {
    // An address that is reserved for documentation, so that no machine has it to listen on.
    const HOST = "192.0.2.1";
    await expect(serveHttp(built.dir, { HOST })).rejects.toThrow(/no sign-in.*AUTH_BY_PROXY/);
    await expect(serveHttp(built.dir, { HOST, AUTH_BY_PROXY: "false" })).rejects.toThrow(
      /no sign-in/,
    );
    await expect(serveHttp(built.dir, { HOST, AUTH_BY_PROXY: "true" })).rejects.toThrow(
      /Cannot listen/,
    );
  });

  test("scopes fail closed when nobody can sign in", async () => {
    expect((await send(server.url, toolCall("payroll"))).status).toBe(403);
    expect((await send(server.url, { method: "tools/list" })).body).not.toContain("payroll");
  });

  // Windows has no SIGTERM to catch.
  test.skipIf(process.platform === "win32")(
    "SIGTERM lets a running call finish, up to a limit",
    async () => {
      const own = await serveHttp(built.dir, { SHUTDOWN_SECONDS: "2" });
      const [short, long] = [300, 60_000].map((ms) =>
        send(own.url, toolCall("wait", { ms })).catch(() => "cut"),
      );
      await expect.poll(() => own.stderr().match(/waiting/g), { timeout: 10_000 }).toHaveLength(2);
      await own[Symbol.asyncDispose]();
      expect([(await short).body, await long]).toEqual([expect.stringContaining("waited"), "cut"]);
      expect(own.stderr()).toContain("Stopped with 1 call");
    },
  );

  test("hanging up aborts the handler", async () => {
    const before = server.stderr().length;
    const hangUp = new AbortController();
    const sent = fetch(server.url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...toolCall("wait", { ms: 60_000 }) }),
      signal: hangUp.signal,
    }).catch(() => {});
    await expect
      .poll(() => server.stderr().slice(before), { timeout: 10_000 })
      .toContain("waiting");
    hangUp.abort();
    await sent;
    await expect
      .poll(() => server.stderr().slice(before), { timeout: 10_000 })
      .toContain("saw the abort");
  });

  test.each(eras)("progress reaches the client (%s)", async (era) => {
    await using client = await httpClient(server.url, era);
    const seen = [];
    const result = await client.callTool(
      { name: "wait", arguments: { ms: 20 } },
      { onprogress: (step) => seen.push(step) },
    );
    expect([textOf(result), seen]).toEqual(["waited", [{ progress: 1, total: 2 }]]);
  });
});
