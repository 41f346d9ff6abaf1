import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../check/check.ts";
import { compile } from "../compile.ts";
import { setAt } from "../edit/paths.ts";
import { viewDocuments } from "../emit/views/documents.generated.ts";
import { saveProject } from "../project/format/save.ts";
import { readProject } from "../project/load/load.ts";
import { exampleProject } from "../project/starters/example.ts";
import type { Project } from "../project/types.ts";
import { connect, serveHttp, textOf } from "../testing/connect.ts";
import { renamed } from "../testing/edits.ts";
import { codeTool, fields } from "../testing/projects/items.ts";
import { append, freshFolder, regenerate, updateInPage } from "../testing/memory-folder.ts";
import { viewProject } from "../testing/projects/view-project.ts";
import { buildProject, npm } from "../testing/workspace.ts";
import { shapeOf } from "./shape.ts";

const text = { type: "string" } as const;
const order = fields({
  orderId: text,
  buyer: fields({ name: { ...text, title: "Buyer" } }),
  stage: { type: "enum", values: ["a"] },
});
const list = codeTool("shop_list", "return { orders: [] };", {
  output: fields({ tags: { type: "array", items: text }, orders: { type: "array", items: order } }),
  view: { kind: "table", rowTool: "lookup", columns: [{ id: "c", field: "buyer.name" }] },
});
const shop: Project = { ...exampleProject, tools: [...exampleProject.tools, list] };
const TOKEN = "test-token-0123456789abcdef0123456789";
const VIEW = ["tools", 2, "view"];
const ORDERS = ["tools", 2, "output", "fields", 1];
const FIELDS = [...ORDERS, "schema", "items", "fields"];

const optionsIn = (project: Project, id = list.id) =>
  JSON.parse(/id="options">(.*)<\/script>/.exec(compile(project).viewOf(id))[1]);
const codesOf = (project: Project) =>
  check(project).flatMap(({ code }) => (code.startsWith("view-") ? code : []));
const viewPaths = (project: Project) =>
  compile(project).files.flatMap(({ path }) => (/view/.test(path) ? path : []));

test("a view is told what the schemas say", () => {
  expect(codesOf(shop)).toEqual([]);
  expect(readProject(saveProject(shop))).toEqual({ ok: true, value: shop });
  expect(optionsIn(shop)).toMatchObject({
    from: "orders",
    hints: { "buyer.name": { label: "Buyer" } },
    // Not `id`, since nothing says that these rows are orders.
    row: {
      tool: "orders_lookup",
      arguments: [{ name: "orderId", fields: ["orderId", "order_id"] }],
    },
  });
});

test("an enum is a badge", () => {
  const { hints } = optionsIn(setAt(shop, [...VIEW, "columns"], undefined));
  expect(hints.stage).toEqual({ format: "badge" });
});

test("a project gets only the views that it uses, each under 30 kB", () => {
  expect(viewPaths(exampleProject)).toEqual([]);
  expect(viewPaths(shop).filter((path) => path.endsWith(".html"))).toEqual([
    "src/runtime/views/table.html",
  ]);
  expect(viewPaths(setAt(shop, ["server", "target"], "askr"))).toEqual([]);
  // The rest is room for the options.
  for (const document of Object.values(viewDocuments))
    expect(Buffer.byteLength(document)).toBeLessThan(24_000);
});

test.each([
  ["view-field", [...VIEW, "columns", 0, "field"], "buyer.age"],
  ["view-field", [...VIEW, "from"], "order"],
  ["view-currency", [...VIEW, "currency"], "€"],
  ["view-row-tool", [...VIEW, "rowTool"], "refund"],
  ["view-row-tool", ["tools", 0], undefined],
  ["view-row-input", [...FIELDS, 0], undefined],
  ["view-target", ["server", "target"], "askr"],
  ["view-uri", ["resources", 0, "uri"], "ui://views/shop_list.html"],
  [
    "view-call",
    ["tools", 2],
    { ...list, view: { kind: "html" }, viewCode: "view.callTool('gone')" },
  ],
  [
    "view-network",
    ["tools", 2],
    { ...list, view: { kind: "html" }, viewCode: '<img src="data:,"><script src=a.js>' },
  ],
])("%s is reported, and the tool stays", (code, path, value) => {
  const project = setAt(shop, path, value);
  expect(codesOf(project)).toEqual([code]);
  expect(compile(project).leftOut.filter(({ list }) => list === "tools")).toEqual([]);
});

test("a view needs the scopes of its tool", async () => {
  const scoped = setAt(
    setAt(shop, ["server", "signIn"], "token"),
    ["tools", 2, "scopes"],
    ["read"],
  );
  await using built = await buildProject(scoped);
  await using server = await serveHttp(built.dir, { MCP_TOKEN: TOKEN });
  const params = { uri: "ui://views/shop_list.html" };
  const { status } = await fetch(server.url, {
    method: "POST",
    headers: {
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "resources/read", params }),
  });
  expect(status).toBe(403);
});

test("a row never opens a tool that writes", () => {
  expect(optionsIn(setAt(shop, [...VIEW, "rowTool"], "refund")).row).toBeUndefined();
});

test("a view follows the names of fields and tools, also through a name that is unusable", () => {
  let project = setAt(shop, [...VIEW, "from"], "orders");
  for (const name of ["", "stage", "customer"]) project = renamed(project, [...FIELDS, 1], name);
  project = renamed(project, ORDERS, "found");
  project = renamed(project, ["tools", 0], "orders_find");
  project = renamed(project, ["tools", 0, "input", "fields", 0], "key");
  project = renamed(project, [...FIELDS, 0], "reference");
  expect(codesOf(project)).toEqual([]);
  expect(optionsIn(project)).toMatchObject({
    from: "found",
    columns: [{ field: "customer.name" }],
    row: { tool: "orders_find", arguments: [{ name: "key", fields: ["reference"] }] },
  });
});

test.each([
  ["the list", ["tools", 2], "shop_recent"],
  ["the input", ["tools", 0, "input", "fields", 0], "key"],
])("with no output schema, a row's id is still sent after %s is renamed", (_what, path, name) => {
  const bare = setAt(shop, ["tools", 2], { ...list, name: "orders_list", output: undefined });
  const [{ fields: tried }] = optionsIn(bare).row.arguments;
  expect(tried).toContain("id");
  expect(optionsIn(renamed(bare, path, name)).row.arguments).toMatchObject([{ fields: tried }]);
});

test("an input that both tools have needs no field of the row", () => {
  const lacking = setAt(shop, [...FIELDS, 0], undefined);
  const project = setAt(lacking, ["tools", 2, "input"], fields({ orderId: text }));
  expect(codesOf(project)).toEqual([]);
  expect(optionsIn(project).row.arguments).toMatchObject([{ name: "orderId", isShared: true }]);
});

test("the form offers the fields of the records that the view will show", () => {
  const orders = { type: "array", items: order } as const;
  const sourceOf = (kind, output, request?) =>
    shapeOf({ ...list, output, request }, { kind }, []).source?.name;
  expect(sourceOf("card", fields({ shop: fields({ order }) }))).toBe("shop.order");
  expect(sourceOf("card", fields({ rows: orders, more: text }))).toBe("rows");
  expect(sourceOf("table", fields({ included: orders, data: orders }))).toBe("data");
  const paged = { paging: { items: "late" } };
  expect(sourceOf("table", fields({ data: orders, late: orders }), paged)).toBe("late");
});

test("own HTML keeps its edits through renames, and they come back into the design", () => {
  const before = viewProject("sdk-2");
  const folder = freshFolder(before);
  append(folder, "src/handlers/tools/orders_lookup.view.html", "<p>Mine</p>");
  const after = renamed(renamed(before, ["tools", 0], "orders_find"), ["tools", 1], "orders_repay");
  expect(regenerate(folder, after).changes.filter(({ action }) => action === "conflict")).toEqual(
    [],
  );
  const html = folder.get("src/handlers/tools/orders_find.view.html");
  expect(html).toMatch(/callTool\("orders_repay"[^]*<p>Mine<\/p>\n$/);
  updateInPage(folder, after);
  expect(readProject(folder.get("mcp-project.json")).value.tools[0].viewCode).toBe(html);
});

test("a server in search mode lists its views, and gives the same from its build and its source", async () => {
  const base = viewProject("sdk-2", { searchMode: true, deploy: { worker: true } });
  const project = {
    ...base,
    resources: [],
    tools: [...base.tools, codeTool("plain", "return 1;")],
  };
  await using built = await buildProject(project);
  await using connection = await connect(built.dir, { transport: "http" });
  const { client } = connection;
  const { tools } = await client.listTools();
  expect(tools.slice(4).map(({ name }) => name)).toEqual(base.tools.map(({ name }) => name));
  expect(tools).toHaveLength(compile(project).listingCost.count);

  const { resources } = await client.listResources();
  for (const { id, name } of project.tools.filter(({ view }) => view)) {
    const { resourceUri: uri } = tools.find((tool) => tool.name === name)._meta.ui;
    const listed = {
      uri,
      mimeType: "text/html;profile=mcp-app",
      _meta: { ui: { prefersBorder: true } },
    };
    expect(resources.find((each) => each.uri === uri)).toMatchObject(listed);
    expect((await client.readResource({ uri })).contents).toMatchObject([
      { ...listed, text: compile(project).viewOf(id) },
    ]);
  }
  const result = await client.callTool({ name: "orders_lookup", arguments: { orderId: "A-1002" } });
  expect([textOf(result), result.structuredContent]).toEqual([
    '{"status":"pending"}',
    { status: "pending" },
  ]);

  await npm(built.dir, "run", "typecheck");
  expect(await npm(built.dir, "test")).toContain("reads ui://views/orders_lookup.html");
  await npm(built.dir, "run", "build:worker");
  expect(await readFile(join(built.dir, "dist/worker.js"), "utf8")).not.toContain(
    "node:fs/promises",
  );
});
