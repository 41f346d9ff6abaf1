import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { apiProject } from "../../testing/projects/api-project.ts";
import { callThrough } from "../../testing/connect-entry.ts";
import { textOf } from "../../testing/connect.ts";
import { connectableProject, KEY, KEY_ANSWER, TOKEN } from "../../testing/projects/connectable.ts";
import { startIssuer } from "../../testing/services/issuer.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { outsideBin, requireOutside, run } from "../../testing/outside.ts";
import { startWorker } from "../../testing/services/worker.ts";
import { buildProject, npm, temporaryFolder } from "../../testing/workspace.ts";

const { getMcpConfigForManifest } = requireOutside("@anthropic-ai/mcpb");

const HOST = "orders.example.com";
const readJson = async (...path: string[]) => JSON.parse(await readFile(join(...path), "utf8"));

describe.each(sdkTargets)("on %s", (target) => {
  test("a Worker with no sign-in answers on loopback, and in public only behind a proxy", async () => {
    const deploy = { worker: true, url: HOST };
    await using built = await buildProject({
      ...exampleProject,
      server: { ...exampleProject.server, target, deploy },
      tools: exampleProject.tools.map((tool) => ({ ...tool, view: { kind: "card" } })),
    });
    await npm(built.dir, "run", "build:worker");
    await using worker = await startWorker(built.dir);
    const client = new Client(
      { name: "test", version: "1.0.0" },
      { versionNegotiation: { mode: "auto" } },
    );
    await client.connect(new StreamableHTTPClientTransport(worker.url));
    expect(client.getNegotiatedProtocolVersion()).toBe(
      target === "sdk-2" ? "2026-07-28" : "2025-11-25",
    );
    const result = await client.callTool({
      name: "orders_lookup",
      arguments: { orderId: "A-1001" },
    });
    expect(result.structuredContent).toMatchObject({ status: "shipped" });
    expect(JSON.stringify(await client.readResource({ uri: "orders://A-1001" }))).toContain(
      "Desk lamp",
    );
    const { contents } = await client.readResource({ uri: "ui://views/orders_lookup.html" });
    expect(contents[0].text).toContain("ui/initialize");
    await client.close();
    expect(await worker.statusAs(HOST)).toBe(503);

    await using proxied = await startWorker(built.dir, { AUTH_BY_PROXY: "true" });
    expect(await proxied.statusAs(HOST)).toBe(200);
    expect(await proxied.statusAs("around-the-proxy.example.com")).toBe(403);
  });

  test("a Worker with a sign-in needs its token, and takes a caller's own key", async () => {
    await using built = await buildProject(
      connectableProject({ target, deploy: { worker: true, url: HOST } }),
    );
    await npm(built.dir, "run", "build:worker");
    const authorization = `Bearer ${TOKEN}`;
    await using unset = await startWorker(built.dir);
    expect(await unset.statusAs(HOST, { authorization })).toBe(503);

    await using worker = await startWorker(built.dir, { MCP_TOKEN: TOKEN });
    expect(await worker.statusAs(HOST)).toBe(401);
    expect(await worker.statusAs(HOST, { authorization })).toBe(200);
    const headers = { authorization, "x-orders-key": KEY };
    expect(await callThrough({ url: worker.url.href, headers })).toBe(KEY_ANSWER);
  });

  test("a Worker checks an OAuth token, and sends a request to an API", async () => {
    await using issuer = await startIssuer();
    await using api = await mockApi({ body: { id: "A/1", name: "Lamp" } });
    const deploy = { worker: true, url: issuer.env.PUBLIC_URL };
    await using built = await buildProject({
      ...apiProject,
      server: { ...apiProject.server, target, signIn: "oauth", deploy },
    });
    await npm(built.dir, "run", "build:worker");
    await using worker = await startWorker(built.dir, {
      OAUTH_ISSUER: issuer.url,
      SHOP_URL: api.url,
      SHOP_KEY: "shop-key",
    });
    const expired = `Bearer ${await issuer.token({ exp: 1 })}`;
    expect(await worker.statusAs(new URL(deploy.url).host, { authorization: expired })).toBe(401);

    const client = new Client({ name: "test", version: "1.0.0" });
    const headers = { authorization: `Bearer ${await issuer.token()}` };
    await client.connect(
      new StreamableHTTPClientTransport(worker.url, { requestInit: { headers } }),
    );
    const result = await client.callTool({
      name: "shop_update_item",
      arguments: { id: "A/1", note: "new" },
    });
    await client.close();
    expect(textOf(result)).toContain("Lamp");
    expect(api.requests).toMatchObject([
      { method: "PUT", url: "/items/A%2F1?v=1&v=2", headers: { "x-key": "shop-key" } },
    ]);
  });

  test("the bundle validates, holds no secret, and runs once unpacked", async () => {
    await using built = await buildProject(
      connectableProject({ target, deploy: { bundle: true } }),
    );
    for (const name of [".env", "prod.env", ".dev.vars"])
      await writeFile(join(built.dir, name), "ORDERS_KEY=secret");
    await npm(built.dir, "run", "prebundle");
    // The project's own command, with the installed mcpb in place of the one that npx would fetch.
    const [, packArguments] = (await readJson(built.dir, "package.json")).scripts.bundle.split(
      /mcpb@\S+ /,
    );
    await run(built.dir, outsideBin("mcpb"), ...packArguments.split(" "));

    await using unpacked = await temporaryFolder();
    await run(built.dir, outsideBin("mcpb"), "unpack", "orders-mcp-server.mcpb", unpacked.dir);
    await run(unpacked.dir, outsideBin("mcpb"), "validate", "manifest.json");
    expect((await readdir(unpacked.dir)).sort()).toEqual(["dist", "manifest.json", "package.json"]);
    const entry = await getMcpConfigForManifest({
      manifest: await readJson(unpacked.dir, "manifest.json"),
      extensionPath: unpacked.dir,
      systemDirs: {},
      userConfig: { ORDERS_KEY: KEY },
      pathSeparator: "/",
    });
    expect(entry.env).toEqual({ ORDERS_KEY: KEY, ORDERS_REGION: "", TRANSPORT: "stdio" });
    expect(await callThrough(entry)).toBe(KEY_ANSWER);
  });
});

test("the bundle carries a project's extra dependencies", async () => {
  const project = connectableProject({ deploy: { bundle: true } });
  const code = `import { noCase } from "change-case";\nexport default () => noCase("fromTheBundle");`;
  await using built = await buildProject({
    ...project,
    dependencies: [{ id: "extra", name: "change-case", version: "5.4.4" }],
    tools: project.tools.map((tool) => (tool.name === "orders_key" ? { ...tool, code } : tool)),
  });
  await npm(built.dir, "run", "prebundle");
  await run(built.dir, outsideBin("mcpb"), "pack", ".bundle", "out.mcpb");
  await using unpacked = await temporaryFolder();
  await run(built.dir, outsideBin("mcpb"), "unpack", "out.mcpb", unpacked.dir);
  expect(existsSync(join(unpacked.dir, "node_modules/typescript"))).toBe(false);
  expect(
    await callThrough({ command: process.execPath, args: [join(unpacked.dir, "dist/index.js")] }),
  ).toBe("from the bundle");
});
