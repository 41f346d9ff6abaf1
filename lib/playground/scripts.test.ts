import { Script } from "node:vm";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { setAt } from "../edit/paths.ts";
import { exampleProject } from "../project/starters/example.ts";
import { scriptsFor } from "./scripts.ts";

const pathsFor = async (project, path, sent) =>
  (await scriptsFor(compile(project).files, [path], sent)).flatMap(({ paths }) => paths);

test("a module brings its static imports, once, and no handler", async () => {
  const sent = new Set<string>();
  const first = await pathsFor(exampleProject, "src/server.ts", sent);
  expect(first).toContain("src/resources/order.ts");
  expect(first.filter((path) => path.startsWith("src/handlers/"))).toEqual([]);
  expect(await pathsFor(exampleProject, "src/server.ts", sent)).toEqual([]);
  expect(await pathsFor(exampleProject, "src/handlers/tools/orders_lookup.ts", sent)).toEqual([
    "src/handlers/tools/orders_lookup.ts",
    "src/handlers/shared/orders.ts",
  ]);
});

test("the sandbox is given nothing but the server's source", async () => {
  expect(await pathsFor(exampleProject, "mcp-project.json", new Set())).toEqual([]);
});

test("text that looks like an import loads nothing", async () => {
  const text = "Write require('../handlers/shared/orders.js') at the top.";
  const project = setAt(exampleProject, ["resources", 0, "text"], text);
  expect(await pathsFor(project, "src/resources/policy.ts", new Set())).toEqual([
    "src/resources/policy.ts",
  ]);
});

async function parsed(namespace) {
  const project = setAt(
    exampleProject,
    ["tools", 0, "code"],
    `${namespace}\nexport default () => 1;`,
  );
  const path = "src/handlers/tools/orders_lookup.ts";
  const [{ text }] = await scriptsFor(compile(project).files, [path], new Set());
  return new Script(text);
}

test("a namespace with values is refused, and not dropped", async () => {
  await expect(parsed("namespace Tax { export const rate = 2; }")).rejects.toThrow(SyntaxError);
  const types = "namespace Tax { export type Rate = 2; } declare namespace Ghost { const a: 1; }";
  await expect(parsed(types)).resolves.toBeInstanceOf(Script);
});
