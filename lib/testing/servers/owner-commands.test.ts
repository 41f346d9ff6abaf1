import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { exampleProject } from "../../project/starters/example.ts";
import type { Project } from "../../project/types.ts";
import { connect, textOf } from "../connect.ts";
import { buildProject, npm, temporaryFolder, writeFiles } from "../workspace.ts";

const QUIET = ["--no-audit", "--no-fund", "--prefer-offline", "--include=dev"];

test.each(sdkTargets)(
  "on %s, every command of the README works in a fresh folder",
  async (target) => {
    await using folder = await temporaryFolder();
    const { dir } = folder;
    await writeFiles(
      dir,
      compile({ ...exampleProject, server: { ...exampleProject.server, target } }).files,
    );
    const lockfile = () => readFile(join(dir, "package-lock.json"), "utf8");
    const shipped = await lockfile();

    await npm(dir, "ci", ...QUIET);
    await npm(dir, "install", "--omit-lockfile-registry-resolved", ...QUIET);
    expect(await lockfile()).toBe(shipped);
    await npm(dir, "run", "build");
    await npm(dir, "run", "typecheck");
    expect(await npm(dir, "test")).toMatch(/fail 0\b/);

    const development = new Client({ name: "test", version: "1.0.0" });
    await development.connect(
      new StdioClientTransport({ command: "npm", args: ["run", "--silent", "dev"], cwd: dir }),
    );
    const listed = await development.listTools();
    const result = await development.callTool({
      name: "orders_lookup",
      arguments: { orderId: "A-1001" },
    });
    await development.close();
    expect(result.structuredContent).toMatchObject({ status: "shipped" });
    await using built = await connect(dir);
    expect((await built.client.listTools()).tools).toEqual(listed.tools);
  },
);

test("an empty project builds, passes its tests and lists no tools", async () => {
  await using built = await buildProject(emptyProject());
  await npm(built.dir, "run", "typecheck");
  await npm(built.dir, "test");
  await using connection = await connect(built.dir);
  expect((await connection.client.listTools()).tools).toEqual([]);
});

test("own code can use an extra dependency and its types, and the rest stays pinned", async () => {
  const code = 'import ms from "ms";\nexport default () => ms(60_000);\n';
  const project: Project = {
    ...emptyProject(),
    tools: [
      {
        ...exampleProject.tools[0]!,
        input: { type: "object", fields: [] },
        output: undefined,
        code,
      },
    ],
    dependencies: [
      { id: "ms", name: "ms", version: "2.1.3" },
      { id: "types", name: "@types/ms", version: "2.1.0" },
    ],
  };
  await using built = await buildProject(project);
  const versionsIn = (lock) =>
    Object.fromEntries(
      Object.entries(JSON.parse(lock).packages).map(([path, { version }]) => [path, version]),
    );
  const shipped = compile(project).files.find(({ path }) => path === "package-lock.json");
  expect(versionsIn(await readFile(join(built.dir, "package-lock.json"), "utf8"))).toEqual({
    ...versionsIn(shipped.text()),
    "node_modules/ms": "2.1.3",
    "node_modules/@types/ms": "2.1.0",
  });
  await npm(built.dir, "ci", ...QUIET);
  await npm(built.dir, "run", "typecheck");
  await using connection = await connect(built.dir);
  expect(textOf(await connection.client.callTool({ name: "orders_lookup" }))).toBe("1m");
});
