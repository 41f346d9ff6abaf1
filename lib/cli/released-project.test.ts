// fixtures/version-1.zip is a project as the first release wrote it: the example, and a converted request.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import JSZip from "jszip";
import { afterAll, beforeAll, expect, test } from "vitest";
import { buildCommandLine } from "../testing/command-line.ts";
import { connect, textOf } from "../testing/connect.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { installAndBuild, npm, temporaryFolder, writeFiles } from "../testing/workspace.ts";

let cli;
beforeAll(async () => void (cli = await buildCommandLine()));
afterAll(() => cli.remove());

async function releasedProject() {
  const zip = await JSZip.loadAsync(
    readFileSync(new URL("fixtures/version-1.zip", import.meta.url)),
  );
  const workspace = await temporaryFolder();
  for (const entry of Object.values(zip.files)) {
    const text = await entry.async("string");
    await writeFiles(workspace.dir, [{ path: entry.name, text: () => text }]);
  }
  const at = (path) => join(workspace.dir, path);
  const read = (path) => readFileSync(at(path), "utf8");
  const edit = (path, from, to) => writeFileSync(at(path), read(path).replace(from, to));
  const regenerate = () => cli.run(workspace.dir, ["generate", "mcp-project.json", "--out", "."]);
  return { ...workspace, at, read, edit, regenerate };
}

test("one with edited handlers regenerates, builds and answers", async () => {
  await using api = await mockApi();
  await using project = await releasedProject();
  project.edit(
    "src/handlers/tools/orders_stock.ts",
    "return toolReply(reply);",
    "return `${toolReply(reply)} from ${context.settings.STOCK_URL}`;",
  );
  expect(project.regenerate().status).toBe(0);
  expect(existsSync(project.at("src/runtime/dispatch.ts"))).toBe(false);

  await installAndBuild(project.dir);
  await using server = await connect(project.dir, {
    env: { STOCK_URL: api.url, STOCK_KEY: "key" },
  });
  const result = await server.client.callTool({ name: "orders_stock", arguments: {} });
  expect(textOf(result)).toBe(`{"ok":true} from ${api.url}`);
  await expect(npm(project.dir, "run", "typecheck")).resolves.not.toContain("error");
});

test("one with an edited tool and server.ts loses neither, and builds after the upgrade step", async () => {
  await using project = await releasedProject();
  project.edit("src/tools/orders_lookup.ts", "orderId: z.string()", "orderId: z.string().trim()");
  project.edit("src/server.ts", "Look an order up", "Look any order up");
  const { status, stdout, stderr } = project.regenerate();
  expect([status, stdout + stderr]).toEqual([
    1,
    expect.stringMatching(/cannot build[^]*src\/server\.ts/),
  ]);
  expect(project.read("src/server.ts")).toContain("Look any order up");

  renameSync(project.at("src/server.ts.new"), project.at("src/server.ts"));
  await installAndBuild(project.dir);
  await using server = await connect(project.dir);
  const result = await server.client.callTool({
    name: "orders_lookup",
    arguments: { orderId: " A-1001 " },
  });
  expect(result.structuredContent).toHaveProperty("status");
});
