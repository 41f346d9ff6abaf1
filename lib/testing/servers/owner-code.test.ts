import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { codeTool, fields } from "../projects/items.ts";
import { installAndBuild, npm, temporaryFolder, writeFiles } from "../workspace.ts";

function sizeOf(project) {
  const files = compile(project).files.filter(({ path }) => !path.startsWith("hosts/"));
  const runtime = files.filter(({ path }) => path.startsWith("src/runtime/"));
  const lines = runtime.reduce((sum, file) => sum + file.text().split("\n").length - 1, 0);
  return { files: files.length, runtimeFiles: runtime.length, lines };
}

const text = { type: "string" };
const line = fields({ sku: text, "count?": { type: "integer", minimum: 1, default: 1 } });
const ordinary = {
  "a flat input": { email: { ...text, format: "email" }, "count?": { type: "integer" } },
  "a URL": { link: { ...text, format: "url" } },
  "a nested object": { to: fields({ name: text, "address?": fields({ city: text }) }) },
  arrays: { tags: { type: "array", items: text }, lines: { type: "array", items: line } },
  "nullable fields": { note: { ...text, nullable: true }, line: { ...line, nullable: true } },
  "enums and defaults": {
    status: { type: "enum", values: ["open", "closed"], default: "open", nullable: true },
    first: { ...line, default: { sku: "a" } },
  },
};
const onlyAsInput = {
  id: { type: "union", options: [text, { type: "integer" }, line] },
};

test.each(Object.entries(ordinary))("a server of one tool with %s is small", (_, shape) => {
  const empty = emptyProject("one-mcp-server");
  const schemas = { input: fields({ ...shape, ...onlyAsInput }), output: fields(shape) };
  const tools = [codeTool("one", "return input;", schemas)];
  const one = sizeOf({ ...empty, server: { ...empty.server, transport: "stdio" }, tools });
  expect(one.files).toBeLessThanOrEqual(30);
  expect(one.runtimeFiles).toBeLessThanOrEqual(10);
  expect(one.lines).toBeLessThanOrEqual(450);
});

test("a small server gets the full listing that its schema needs", async () => {
  const input = fields({ pair: { type: "tuple", items: [text, text] } });
  const tools = [codeTool("one", "return input;", { input })];
  await using workspace = await temporaryFolder();
  await writeFiles(workspace.dir, compile({ ...emptyProject("one-mcp-server"), tools }).files);
  await installAndBuild(workspace.dir);
  await using running = await connect(workspace.dir);
  const [{ inputSchema }] = (await running.client.listTools()).tools;
  expect(inputSchema.properties.pair.items).toEqual({});
});

test("the example is small", () => {
  expect(sizeOf(exampleProject).lines).toBeLessThanOrEqual(900);
});

test("the runtime of SDK 2 keeps to public APIs", () => {
  const patches =
    /\b_zod\b|\._def\b|as unknown as \{|(server|protocol)\.(?!on|keepAlive)\w+ = (?!true|false)/;
  const files = compile(exampleProject).files.filter(({ path }) => path.startsWith("src/"));
  expect(files.filter((file) => patches.test(file.text())).map(({ path }) => path)).toEqual([]);
});

const extension = (target) => `import { writeFileSync } from "node:fs";
import * as z from "zod";
import { onShutdown } from "./runtime/process.js";
import type { McpServer } from "./runtime/sdk.js";

console.log("a stray line");
onShutdown(async () => {
  await new Promise((done) => setTimeout(done, 50));
  writeFileSync(process.env.CLOSED!, "");
});

export default function extend(server: McpServer): void {
  const inputSchema = z.object({ text: z.string() });
  server.registerTool("by_hand", { inputSchema }, ({ text }) => ({ content: [{ type: "text", text }] }));
  ${
    target === "sdk-2"
      ? `server.server.setRequestHandler("shop/ping", { params: z.object({}) }, () => ({ pong: true }));
  server.server.use("tools/list", async (request, context, next) => {
    const result = await next(request, context);
    return { ...result, tools: (result.tools as { name: string }[]).map((tool) => ({ ...tool, title: "Seen" })) };
  });`
      : ""
  }
}
`;

describe.each(sdkTargets.flatMap((target) => [3, 12].map((count) => ({ target, count }))))(
  "on $target with $count tools",
  ({ target, count }) => {
    test("what the owner adds is served, debugged, rebuilt and closed", async () => {
      const empty = emptyProject("own-mcp-server");
      const tools = Array.from({ length: count }, (_, n) =>
        codeTool(`tool${n}`, `\nreturn input.missing.name${n};`),
      );
      const server = { ...empty.server, target, transport: "both", signIn: "token" };
      await using workspace = await temporaryFolder();
      const at = (path) => join(workspace.dir, path);
      const change = (path, from, to) =>
        writeFileSync(at(path), readFileSync(at(path), "utf8").replace(from, to));
      await writeFiles(workspace.dir, compile({ ...empty, server, tools }).files);
      writeFileSync(at("src/extend.ts"), extension(target));
      const icons = target === "sdk-2" ? [{ src: "https://shop.test/icon.png" }] : undefined;
      if (icons)
        change(
          "src/tools/tool0.ts",
          "annotations:",
          `icons: ${JSON.stringify(icons)}, annotations:`,
        );
      change(
        "src/tools/tool1.ts",
        "z.object({})",
        "z.object({ lines: z.array(z.object({ sku: z.string() })) })",
      );
      await installAndBuild(workspace.dir);

      {
        await using running = await connect(workspace.dir, {
          client: target,
          env: { CLOSED: at("stdio") },
        });
        const { client } = running;
        const listed = (await client.listTools()).tools;
        const names = listed.map(({ name }) => name);
        expect(names).toEqual(expect.arrayContaining(["tool0", "tool2", "by_hand"]));
        expect([listed[0].title === "Seen", listed[0].icons]).toEqual([target === "sdk-2", icons]);
        expect(textOf(await client.callTool({ name: "by_hand", arguments: { text: "hi" } }))).toBe(
          "hi",
        );
        const lines = [{ sku: "a", colour: "red" }];
        expect(textOf(await client.callTool({ name: "tool1", arguments: { lines } }))).toBe(
          'Unknown argument "lines.0.colour", so the tool did not run. "lines.0" takes sku.',
        );

        change("src/handlers/tools/tool2.ts", "name2", "other");
        await npm(workspace.dir, "run", "build");
        expect(textOf(await client.callTool({ name: "tool2", arguments: {} }))).toContain("name2");
        await vi.waitFor(() =>
          expect(running.stderr()).toMatch(/TypeError.*\n.*src\/handlers\/tools\/tool2\.ts:4:/),
        );
        expect((await client.listTools()).tools).toHaveLength(listed.length);
      }
      await vi.waitUntil(() => existsSync(at("stdio")), 10_000);

      {
        await using http = await serveHttp(workspace.dir, {
          CLOSED: at("http"),
          MCP_TOKEN: "a-token-of-16-characters",
        });
        const body = JSON.stringify({
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name: "by_hand" },
        });
        expect((await fetch(http.url, { method: "POST", body })).status).toBe(401);
      }
      expect(existsSync(at("http"))).toBe(true);
      await expect(npm(workspace.dir, "test")).resolves.toMatch(/fail 0/);
      await expect(npm(workspace.dir, "run", "typecheck")).resolves.not.toContain("error");
    });
  },
);
