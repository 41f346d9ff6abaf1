import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { codeTool, messagePrompt } from "../projects/items.ts";
import { installAndBuild, temporaryFolder, writeFiles } from "../workspace.ts";

const templateFrom = {
  "sdk-2": "@modelcontextprotocol/server",
  "sdk-1": "@modelcontextprotocol/sdk/server/mcp.js",
};

const extension = (target) => `import { ResourceTemplate } from "${templateFrom[target]}";
import * as z from "zod";
import { onShutdown } from "./runtime/process.js";
import { forHosts } from "./runtime/sdk.js";

onShutdown(() => { throw new Error("The pool is stuck."); });
onShutdown(() => console.error("The file is closed."));

export default function extend(server) {
  if (process.env.FAULT === "throw") throw new Error("A slip in extend.");
  if (process.env.FAULT === "twice") server.registerTool("wraps", {}, () => ({ content: [] }));
  const shelves = new ResourceTemplate("shelf://{row}", { list: undefined, complete: { row: () => ["top"] } });
  server.registerResource("shelf", shelves, {}, () => ({ contents: [] }));
  forHosts(server.registerTool("shaped", { inputSchema: { count: z.number() } }, ({ count }) => ({
    content: [{ type: "text", text: typeof count }],
  })));
}
`;

describe.each(sdkTargets)("on %s", (target) => {
  test("the SDK's own calls work beside the design's, and each failure is told", async () => {
    const empty = emptyProject("shelf-mcp-server");
    const server = { ...empty.server, target, transport: "both", searchMode: true };
    const tools = [
      codeTool("wraps", `throw new Error("No shelf.", { cause: new TypeError("Inner slip.") });`),
      codeTool("blurts", `throw "Only text.";`),
    ];
    const greet = messagePrompt("greet", "Hello {{who}}");
    greet.arguments[0].suggestions = ["reader"];
    const prompts = [greet, messagePrompt("part", "Goodbye {{who}}")];
    await using workspace = await temporaryFolder();
    const { dir } = workspace;
    await writeFiles(dir, compile({ ...empty, server, tools, prompts }).files);
    writeFileSync(join(dir, "src/extend.ts"), extension(target));
    await installAndBuild(dir);

    for (const transport of ["stdio", "http"]) {
      const running = await connect(dir, { client: target, transport });
      {
        await using _closing = running;
        const { client } = running;
        const complete = async (ref, name) =>
          (await client.complete({ ref, argument: { name, value: "" } })).completion.values;
        expect(await complete({ type: "ref/resource", uri: "shelf://{row}" }, "row")).toEqual([
          "top",
        ]);
        expect(await complete({ type: "ref/prompt", name: "greet" }, "who")).toEqual(["reader"]);
        expect(await complete({ type: "ref/prompt", name: "part" }, "who")).toEqual([]);

        const call = async (name, args = {}) =>
          textOf(await client.callTool({ name, arguments: args }));
        expect(await call("shaped", { count: "2" })).toBe("number");
        expect(await call("shaped", { count: 2, cuont: 2 })).toContain('Unknown argument "cuont"');
        await call("wraps");
        await call("blurts");
        const bare = client.request({ method: "tools/call" }, z.object({}));
        await expect(bare).rejects.toThrow(/"params"/);
      }
      await vi.waitFor(() => expect(running.stderr()).toContain("The pool is stuck."), 10_000);
      expect(running.stderr()).toContain("The file is closed.");
      expect(running.stderr()).toMatch(/Caused by TypeError: Inner slip\.\n.*wraps\.ts:3:/);
      expect(running.stderr()).toContain("Only text.");
    }

    await using twice = await connect(dir, { client: target, env: { FAULT: "twice" } });
    await expect(twice.client.listTools()).rejects.toThrow("Tool wraps is registered by hand");

    await expect(serveHttp(dir, { FAULT: "throw" })).rejects.toThrow("A slip in extend.");
    const params = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    };
    const { stderr } = spawnSync(process.execPath, [join(dir, "dist/index.js")], {
      env: { FAULT: "throw" },
      input: `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`,
      encoding: "utf8",
    });
    expect(stderr).toContain("A slip in extend.");
  });
});
