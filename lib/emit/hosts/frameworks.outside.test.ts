import { mkdtemp, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { callThrough } from "../../testing/connect-entry.ts";
import { type RunningServer, serveHttp } from "../../testing/connect.ts";
import { connectableProject, KEY, KEY_ANSWER, TOKEN } from "../../testing/projects/connectable.ts";
import { outsideBin, outsideFolder, run } from "../../testing/outside.ts";
import { buildProject, type Workspace, writeFiles } from "../../testing/workspace.ts";
import { frameworks } from "./frameworks.ts";
import { guideFor } from "./guide.ts";

const environment = {
  ORDERS_KEY: KEY,
  MCP_TOKEN: TOKEN,
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  LANGSMITH_TRACING: "false",
  EVE_TELEMETRY_DISABLED: "1",
  EVE_TRACES: "off",
  // Under "test", Eve puts a model of its own in place of the scripted one.
  NODE_ENV: "development",
};
for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);

/** Each finds the tool in the framework's own list and calls it, with no model. */
const callers: Record<string, (code: any) => Promise<unknown>> = {
  // query() would start Claude Code, so its entry goes to a plain client.
  "claude-agent-sdk": ({ options }) => callThrough(options.mcpServers["orders-mcp-server"]),
  async "openai-agents"({ mcp }) {
    const tool = (await mcp.listTools()).find(({ name }) => name === "orders_key");
    return mcp.callTool(tool.name, {});
  },
  async "google-adk"({ mcp }) {
    const tool = (await mcp.getTools()).find(({ name }) => name === "orders_key");
    return tool.runAsync({ args: {}, toolContext: {} });
  },
  async "deep-agents"({ mcp }) {
    return (await mcp.listTools()).find(({ name }) => name.endsWith("orders_key")).invoke({});
  },
};

const eveApp = {
  "package.json": '{ "name": "app", "type": "module", "dependencies": { "eve": "*" } }',
  "agent/instructions.md": "Call the tool.",
  "agent/agent.ts": `import { defineAgent } from "eve";
import { mockModel } from "eve/evals";
const calls = [
  { name: "eve__search", input: { query: "orders-mcp-server__" } },
  { name: "eve__tool", input: { name: "orders-mcp-server__orders_key", input: {} } },
];
export default defineAgent({
  defaultTools: false,
  model: mockModel(({ toolResults }) =>
    toolResults.length < 2 ? { toolCalls: [calls[toolResults.length]] } : JSON.stringify(toolResults[1].output)),
});`,
  // The default sandbox looks for Docker.
  "agent/sandbox.ts": `import { defineSandbox } from "eve/sandbox";
import { JustBashSandbox } from "eve/sandbox/just-bash";
export const environment = JustBashSandbox.environment({ autoInstall: false });
export default defineSandbox(() => environment.open());`,
  "evals/evals.config.ts": `import { defineEvalConfig } from "eve/evals";
export default defineEvalConfig({});`,
  "evals/call.eval.ts": `import { defineEval } from "eve/evals";
import { includes } from "eve/evals/expect";
export default defineEval({
  async test(t) {
    t.check((await t.send("Go.")).reply, includes(${JSON.stringify(KEY_ANSWER)}));
  },
});`,
};

describe.each(sdkTargets)("a server on %s", (target) => {
  const project = connectableProject({ target });
  let built: Workspace;
  let server: RunningServer;
  let dir: string;
  let files: { path: string; text(): string }[];

  beforeAll(async () => {
    built = await buildProject(project);
    server = await serveHttp(built.dir, { MCP_TOKEN: TOKEN });
    dir = await mkdtemp(join(outsideFolder, "agent-"));
    files = compile(project).routes.flatMap((route) =>
      frameworks.flatMap((framework) => {
        const place = route.transport === "stdio" ? built.dir : server.url.href;
        const system = process.platform === "win32" ? "win32" : "linux";
        return guideFor(framework, route, { system, place }).ways.map(({ text }) => ({
          path: `${framework.id}-${route.transport}.ts`,
          text: () => text,
        }));
      }),
    );
    await writeFiles(dir, files);
  });
  afterAll(async () => {
    await server?.[Symbol.asyncDispose]();
    await built[Symbol.asyncDispose]();
    await rm(dir, { recursive: true, force: true });
  });

  test("every framework's code type-checks", async () => {
    expect(files).toHaveLength(9);
    const flags =
      "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023 --types node";
    await run(
      dir,
      resolve("node_modules/.bin/tsc"),
      ...flags.split(" "),
      ...files.map(({ path }) => path),
    );
  });

  const cases = Object.keys(callers).flatMap((id) =>
    ["stdio", "http"].map((transport) => [id, transport]),
  );
  test.each(cases)("%s lists and calls a tool over %s", async (id, transport) => {
    const loaded = await import(join(dir, `${id}-${transport}.ts`));
    try {
      expect(JSON.stringify(await callers[id](loaded))).toContain(KEY_ANSWER);
    } finally {
      await loaded.mcp?.close();
    }
  });

  test("Eve finds and calls a tool over HTTP", async () => {
    // Eve fetches a catalog of models unless it has a fresh one.
    const catalog = {
      kind: "eve-model-catalog-cache",
      version: 2,
      fetchedAt: new Date().toISOString(),
      models: [],
      providerAliases: {},
    };
    const app = {
      ...eveApp,
      "agent/connections/orders-mcp-server.ts": files
        .find(({ path }) => path === "eve-http.ts")!
        .text(),
      ".eve/cache/model-catalog.json": JSON.stringify(catalog),
    };
    await writeFiles(
      join(dir, "eve"),
      Object.entries(app).map(([path, text]) => ({ path, text: () => text })),
    );
    expect(await run(join(dir, "eve"), outsideBin("eve"), "eval")).toMatch(/1 passed/);
  });
});
