import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { connect, textOf } from "../connect.ts";
import { codeTool } from "../projects/items.ts";
import { buildProject, installAndBuild, npm, temporaryFolder, writeFiles } from "../workspace.ts";

function bundledSources(dir: string): string[] {
  return readdirSync(join(dir, "dist"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".map"))
    .flatMap((name) => JSON.parse(readFileSync(join(dir, "dist", name), "utf8")).sources);
}

test.each(sdkTargets)("a bundle on %s leaves out what would slow each start", async (target) => {
  await using built = await buildProject({
    ...exampleProject,
    server: { ...exampleProject.server, target },
  });
  const sources = bundledSources(built.dir);
  // Using z or z.core as a value keeps all of Zod.
  expect(sources.flatMap((path) => /zod\/v4\/locales\/(.+)/.exec(path)?.[1] ?? [])).toEqual([
    "en.js",
  ]);
});

const FROM_THE_SDK_DOCS = `import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => {
  const server = new McpServer({ name: "by-hand", version: "1.0.0" });
  const inputSchema = fromJsonSchema({ type: "object", properties: { to: { type: "string", format: "email" } } });
  // The SDK's validator for browsers throws at a frozen schema, and at undefined.
  const outputSchema = fromJsonSchema(Object.freeze({ type: "object", properties: { id: { type: "string" } } }));
  server.registerTool("send", { inputSchema, outputSchema }, () => ({
    content: [{ type: "text", text: "sent" }],
    structuredContent: { id: undefined },
  }));
  return server;
});
`;

test("a bundle validates JSON Schema as the SDK does unbundled", async () => {
  await using workspace = await temporaryFolder();
  await writeFiles(workspace.dir, compile(exampleProject).files);
  writeFileSync(join(workspace.dir, "src/index.ts"), FROM_THE_SDK_DOCS);
  await installAndBuild(workspace.dir);
  await using running = await connect(workspace.dir);
  const send = (to: string) => running.client.callTool({ name: "send", arguments: { to } });
  expect(textOf(await send("a@shop.test"))).toBe("sent");
  expect(textOf(await send("nobody"))).toMatch(/validation error.*email/s);
});

test("a tool's file cannot keep the build from ending, and its error fails the build", async () => {
  const tools = Array.from({ length: 12 }, (_, n) => codeTool(`tool${n}`, "return 1;"));
  await using workspace = await temporaryFolder();
  await writeFiles(workspace.dir, compile({ ...emptyProject("many-mcp-server"), tools }).files);
  const path = join(workspace.dir, "src/tools/tool3.ts");
  const source = readFileSync(path, "utf8");
  writeFileSync(path, `${source}\nsetInterval(() => {}, 1_000);\n`);
  await installAndBuild(workspace.dir);
  writeFileSync(path, `${source}\nthrow new Error("Cannot load.", { cause: "A reason." });\n`);
  await expect(npm(workspace.dir, "run", "build")).rejects.toThrow(/Cannot load.*A reason/s);
});
