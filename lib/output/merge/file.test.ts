import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { followEdit } from "../../edit/follow/follow.ts";
import { file } from "../../emit/file.ts";
import { RECORD_FILE, recordFile } from "../../emit/project/record.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { changed } from "../../testing/projects/designs.ts";
import { append, freshFolder, regenerate, replace } from "../../testing/memory-folder.ts";

const SERVER = "src/server.ts";
const TOOL = "src/tools/orders_lookup.ts";
const renamed = changed(exampleProject, (p) => (p.tools[0].name = "orders_find"));
const shortened = changed(exampleProject, (p) => p.tools.shift());
const changeAt = ({ changes }, at) => changes.find(({ path }) => path === at);

test.each([
  ["a tool's file, and its rename", TOOL, "z.string()", "z.string().trim()", renamed],
  ["the server, and a rename", SERVER, "Look an order", "Look any order", renamed],
  ["the server, and a deletion", SERVER, "Look an order", "Look any order", shortened],
  ["the line above a deleted tool", SERVER, "tools: {", "tools: { // mine", shortened],
])("an edit to %s are both in the result", (_, path, from, to, project) => {
  const [folder, expected] = [freshFolder(exampleProject), freshFolder(project)];
  replace(folder, path, from, to);
  replace(expected, path.replace("orders_lookup", "orders_find"), from, to);
  regenerate(folder, project);
  expect(folder).toEqual(expected);
});

test("a file that another release printed takes this one's text, and keeps the edit", () => {
  const printed = compile(exampleProject)
    .files.filter(({ path }) => path !== RECORD_FILE)
    .map((now) =>
      now.path.startsWith("src/runtime/")
        ? file(now.path, () => `import "./earlier.js";\n${now.text()}`)
        : now,
    );
  const folder = new Map([...printed, recordFile(printed)].map((f) => [f.path, f.text()]));
  const expected = freshFolder(exampleProject);
  for (const each of [folder, expected]) append(each, "src/runtime/handler.ts", "// mine");
  regenerate(folder, exampleProject);
  expect(folder).toEqual(expected);
});

test("a record with no base keeps the edit, writes .new, and says what cannot build", () => {
  const folder = freshFolder(exampleProject);
  folder.set(RECORD_FILE, folder.get(RECORD_FILE).replaceAll(/,\s+"lines": ".*"/g, ""));
  for (const path of [SERVER, TOOL, "README.md"]) append(folder, path, "// mine");
  const mine = folder.get(SERVER);
  const plan = regenerate(folder, renamed);
  expect(folder.get(SERVER)).toBe(mine);
  expect(folder.get(`${SERVER}.new`)).toBe(freshFolder(renamed).get(SERVER));
  expect(changeAt(plan, "README.md").breaks).toBeUndefined();
  expect(changeAt(plan, "src/tools/orders_find.ts").breaks).toContain("orders_lookup.ts");
  for (const { changes } of [plan, regenerate(folder, renamed)]) {
    expect(changeAt({ changes }, SERVER).breaks).toBe(`it imports ${TOOL}, which is gone`);
  }
});

test("a clash holds back only its own lines", () => {
  const folder = freshFolder(exampleProject);
  replace(folder, TOOL, "Look up an order", "Mine");
  const plan = regenerate(
    folder,
    changed(renamed, (p) => (p.tools[0].title = "The design's")),
  );
  const path = "src/tools/orders_find.ts";
  expect(folder.get(path)).toMatch(/registerOrdersFind[^]*"Mine"/);
  const line =
    folder
      .get(path)
      .split("\n")
      .findIndex((text) => text.includes('"Mine"')) + 1;
  expect(changeAt(plan, path)).toMatchObject({ note: expect.stringContaining(`line ${line};`) });
  expect(changeAt(plan, path).breaks).toBeUndefined();
});

test("lines are not merged when one then lacks its import", () => {
  const folder = freshFolder(exampleProject);
  append(folder, SERVER, "export const mine = registerSummarizeOrder;");
  const mine = folder.get(SERVER);
  const plan = regenerate(folder, { ...exampleProject, prompts: [] });
  expect(folder.get(SERVER)).toBe(mine);
  expect(changeAt(plan, SERVER)).toMatchObject({ action: "conflict", breaks: expect.any(String) });
});

test("a merge that keeps an import of a deleted file says so", () => {
  const folder = freshFolder(exampleProject);
  append(folder, SERVER, 'export * from "./tools/orders_lookup.js";');
  const change = changeAt(regenerate(folder, shortened), SERVER);
  expect(change).toMatchObject({ action: "merge", breaks: expect.stringContaining(TOOL) });
});

test("a file of the owner's that the server needs says when a rename leaves it unable to build", () => {
  const folder = freshFolder(exampleProject);
  const stock = 'export { orders } from "./handlers/shared/orders.js";\n';
  folder.set("src/db.ts", 'import "./db.js";\nexport * from "./stock.js";\n');
  folder.set("src/stock.ts", stock).set("src/unused.ts", stock);
  append(folder, "src/handlers/tools/orders_lookup.ts", 'import "../../db.js";');
  const moved = changed(exampleProject, (p) => (p.modules[0].name = "store"));
  const { changes } = regenerate(folder, followEdit(exampleProject, moved));
  expect(changes.filter(({ breaks }) => breaks)).toMatchObject([
    { path: "src/stock.ts", breaks: "it imports src/handlers/shared/orders.ts, which is gone" },
  ]);
});
