import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { compile } from "../../compile.ts";
import { newTool } from "../../edit/items.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { textOf } from "../../testing/connect.ts";
import { startIssuer } from "../../testing/services/issuer.ts";
import { outsideBin, outsideFolder, run } from "../../testing/outside.ts";
import { installAndBuild, writeFiles } from "../../testing/workspace.ts";
import { mountings } from "./mounting.ts";

process.env.NEXT_TELEMETRY_DISABLED = "1";

const PUBLIC_URL = "https://shop.example.test/api/tools";
const METADATA = "/.well-known/oauth-protected-resource";
const ENDPOINT = "./mcp/dist/endpoint.js";
const WAIT = { timeout: 60_000 };

const waits = {
  ...newTool(exampleProject),
  name: "orders_wait",
  code: `import type { Context } from "../../runtime/context.js";
export default async (_: unknown, { progress, signal }: Context) => {
  signal.addEventListener("abort", () => console.error("The caller left."));
  await progress(1, 2);
  // A Request that is collected stops passing on its abort.
  await new Promise((resolve) => setTimeout(resolve, 50));
  globalThis.gc();
  await progress(2, 2);
  return new Promise(() => {});
};`,
};

const express = (middleware) => `import express from "express";
const app = express();
${middleware}
${mountings.Express(ENDPOINT)}
app.get("${METADATA}/api/tools", listener);
const server = app.listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));`;

const nextRoute = mountings["Next.js, in app/api/tools/route.ts"];

const apps = {
  "express.js": express(""),
  "express-json.js": express("app.use(express.json());"),
  "express-raw.js": express('app.use(express.raw({ type: "*/*" }));'),
  "hono.js": `import { serve } from "@hono/node-server";
import { Hono } from "hono";
const app = new Hono();
${mountings.Hono(ENDPOINT)}
app.get("${METADATA}/*", (c) => mcp(c.req.raw));
serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" }, ({ port }) => console.log("http://127.0.0.1:" + port));`,
};

const nextFiles = {
  "app/api/tools/route.js": nextRoute(`../../../${ENDPOINT}`),
  [`app${METADATA}/api/tools/route.js`]: nextRoute(`../../../../../${ENDPOINT}`),
  "next.config.js": `export default { turbopack: { root: ${JSON.stringify(outsideFolder)} } };`,
  "package.json": '{ "type": "module" }',
};

describe.each([
  ["sdk-2", false],
  ["sdk-2", true],
  ["sdk-1", false],
])("a server on %s, with sessions: %s", (target, stateful) => {
  let dir, issuer;
  beforeAll(async () => {
    dir = await mkdtemp(join(outsideFolder, "mounted-"));
    issuer = await startIssuer();
    const server = {
      ...exampleProject.server,
      target,
      stateful,
      transport: "http",
      signIn: "oauth",
    };
    const project = { ...exampleProject, server, tools: [...exampleProject.tools, waits] };
    await writeFiles(join(dir, "mcp"), compile(project).files);
    await installAndBuild(join(dir, "mcp"));
    const files = Object.entries({ ...apps, ...nextFiles });
    await writeFiles(
      dir,
      files.map(([path, text]) => ({ path, text: () => text })),
    );
    await run(dir, outsideBin("next"), "build");
  });
  afterAll(async () => {
    await issuer?.[Symbol.asyncDispose]();
    await rm(dir, { recursive: true });
  });

  test.each([
    ...Object.keys(apps).map((file) => [file, file]),
    ["Next.js", outsideBin("next"), "start", "--hostname", "127.0.0.1", "--port", "0"],
  ])("signs in, answers, streams and hears a cancellation in %s", async (_, ...args) => {
    const child = spawn(process.execPath, ["--expose-gc", ...args], {
      cwd: dir,
      env: { ...process.env, ...issuer.env, PUBLIC_URL },
    });
    const closed = once(child, "close");
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await closed;
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (text) => (output += text));
    const origin = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0], WAIT);
    const url = new URL("/api/tools", origin);

    const refusal = await fetch(url, { method: "POST" });
    expect(refusal.status).toBe(401);
    const pointer = /resource_metadata="(.*?)"/.exec(refusal.headers.get("www-authenticate"))[1];
    const metadata = await fetch(new URL(new URL(pointer).pathname, origin));
    expect(await metadata.json()).toMatchObject({ resource: PUBLIC_URL });
    const from = (page) => fetch(url, { method: "OPTIONS", headers: { origin: page } });
    expect((await from("https://other.example.test")).status).toBe(403);
    expect((await from(origin)).headers.get("access-control-allow-origin")).toBe(origin);

    const headers = { authorization: `Bearer ${await issuer.token({ aud: PUBLIC_URL })}` };
    for (const mode of ["auto", "legacy"]) {
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
      expect((await client.listTools()).tools.map(({ name }) => name)).toContain("orders_wait");
      const lookUp = (orderId) =>
        client.callTool({ name: "orders_lookup", arguments: { orderId } });
      expect((await lookUp("A-1001")).structuredContent).toMatchObject({ status: "shipped" });
      expect(textOf(await lookUp("Zoë-€"))).toContain("Zoë-€");

      output = "";
      const leaving = new AbortController();
      const options = {
        signal: leaving.signal,
        onprogress: ({ progress }) => progress === 2 && leaving.abort("Seen."),
      };
      await expect(client.callTool({ name: "orders_wait" }, options)).rejects.toThrow("Seen.");
      // A session hears of it by a notification, and a request that stands alone by the hang-up.
      if (!stateful) await client.close();
      await vi.waitFor(() => expect(output).toContain("The caller left."), WAIT);
      await client.close();
    }
  });
});
