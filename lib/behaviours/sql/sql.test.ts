import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { compile } from "../../compile.ts";
import { newDatabase } from "../../edit/databases.ts";
import { followEdit } from "../../edit/follow/follow.ts";
import { setAt } from "../../edit/paths.ts";
import { differingParts, withValues } from "../../output/design/parts.ts";
import { queryMark } from "../../project/databases.ts";
import { databaseStarter as shop } from "../../project/starters/database.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import type { Project } from "../../project/types.ts";
import { inferQuery } from "../../sql/infer/infer.ts";
import { openCopy } from "../../sql/open.ts";
import { databaseTool } from "../../testing/projects/sql-project.ts";
import { withInferred } from "./fields.ts";
import { withBehaviour } from "../edits.ts";
import { exampleProject } from "../../project/starters/example.ts";

const edit = (project: Project, path, value) => followEdit(project, setAt(project, path, value));
const errorsOf = (project: Project) => compile(project).errors.map(({ code }) => code);
const textAt = (project: Project, path: string) =>
  compile(project)
    .files.find((file) => file.path === path)
    .text();
const [list, , ship] = shop.tools;

test("the starter holds what the engine says of its queries", async () => {
  const opened = await openCopy(shop.databases[0]);
  for (const { query } of [...shop.tools, ...shop.resources])
    expect(await inferQuery(query.sql, opened)).toEqual({ inferred: query.inferred });
});

test("the owner's words and bounds outlast an edit of the query, until the type changes", () => {
  const { inferred } = list.query;
  const limitAs = (type) => ({
    ...inferred,
    parameters: [
      { name: "limit", type },
      { name: "city", type: "text" },
    ],
  });
  const [, limit] = list.input.fields;
  expect(withInferred(list, limitAs("integer")).input.fields).toEqual([
    limit,
    { id: "city", name: "city", schema: { type: "string" } },
  ]);
  expect(withInferred(list, limitAs("text")).input.fields[0].schema).toEqual({
    type: "string",
    description: limit.schema.description,
  });
});

test("a new resource's rows are JSON, unless its owner says otherwise later", () => {
  const { inferred, ...query } = shop.resources[0].query;
  const plain = { ...shop.resources[0], mimeType: "text/plain" };
  expect(withInferred({ ...plain, query }, inferred).mimeType).toBe("application/json");
  expect(withInferred(plain, inferred).mimeType).toBe("text/plain");
});

test("a parameter follows its input's name, also through one that SQL cannot spell", () => {
  const name = ["tools", 0, "input", "fields", 0, "name"];
  const halfway = edit(shop, name, "order status");
  expect(textAt(halfway, "src/tools/shop_list_orders.ts")).toContain(
    'values: [input["order status"], ',
  );
  const renamed = edit(halfway, name, "state");
  expect(renamed.tools[0].query.sql).toContain("WHERE :state IS NULL OR status = :state");
  expect(check(renamed)).toEqual([]);
  const moved = edit(shop, ["resources", 0, "uri"], "shop://customers/{key}");
  expect([moved.resources[0].query.sql, check(moved)]).toEqual([
    expect.stringMatching(/id = :key$/),
    [],
  ]);
});

test("a parameter that the caller's identity fills is no input", () => {
  const project = edit(
    shop,
    ["tools", 2, "query", "fromCaller"],
    [{ parameter: "id", claim: "sub" }],
  );
  expect(project.tools[2].input.fields).toEqual([]);
  expect(check(project).map(({ code }) => code)).toContain("query-no-identity");
  expect(textAt(project, "src/tools/shop_ship_order.ts")).toContain('claim(context, "sub")');
});

test("a database's setting comes and goes with it, and own code follows its name", () => {
  const empty = emptyProject("crm");
  const added = edit(empty, ["databases"], [newDatabase(empty)]);
  expect(added.settings).toMatchObject([{ name: "CRM_DATABASE_URL", secret: true }]);
  expect(edit(added, ["databases", 0], undefined).settings).toEqual([]);

  const coded = {
    ...shop,
    tools: [databaseTool("one", "return shopDatabase.read(sql`SELECT 1`);")],
  };
  const renamed = edit(coded, ["databases", 0, "name"], "store");
  expect(renamed.tools[0].code).toContain(
    'import { storeDatabase, sql } from "../../databases/store.js"',
  );
  expect(errorsOf(renamed)).toEqual([]);
});

test("to look at SQL and go back leaves nothing behind", () => {
  const choose = (project: Project, behaviour) =>
    followEdit(project, withBehaviour(project, "tools", 0, behaviour));
  const chosen = choose(exampleProject, "sql");
  expect(chosen.databases).toHaveLength(1);
  expect(choose(chosen, exampleProject.tools[0].behaviour)).toEqual(exampleProject);
});

test("an owner's own version of a driver holds", () => {
  const project = {
    ...exampleProject,
    dependencies: [{ id: "pg", name: "pg", version: "^7.0.0" }],
  };
  expect(check(project)).toEqual([]);
  expect(JSON.parse(textAt(project, "package.json")).dependencies.pg).toBe("^7.0.0");
  expect(textAt(project, "package-lock.json")).not.toContain("node_modules/pg");
});

test("a first database is merged into a design as an item", () => {
  const { databases: _databases, ...without } = shop;
  const [part] = differingParts(without, shop);
  expect(part.label).toBe("databases › shop");
  expect(withValues(without, [[part, part.folder]])).toEqual({ ok: true, value: shop });
});

const saying = (sql: string, inferred = {}) => ({
  ...ship.query,
  sql,
  inferred: { ...ship.query.inferred, of: queryMark(sql), ...inferred },
});

test.each([
  ["query-missing", ["query", "sql"], "-- soon"],
  ["query-unchecked", ["query", "sql"], "DELETE FROM orders WHERE id = :id"],
  ["query-statement", ["query"], saying("SELECT :id; SELECT 2")],
  ["query-statement", ["query"], saying("commit")],
  ["query-statement", ["query"], saying("SELECT ?")],
  ["query-refused", ["query"], saying("SELEC", { error: "syntax error" })],
  ["query-parameter", ["input", "fields"], []],
  ["query-columns", ["query", "inferred", "columns", 1, "name"], "id"],
  ["query-writes", ["annotations", "readOnly"], true],
  ["query-option", ["query", "maxRows"], 0],
  ["query-database", ["query", "databaseId"], "gone"],
])("%s leaves the tool out", (code, path, value) => {
  const project = setAt(shop, ["tools", 2, ...path], value);
  expect(errorsOf(project)).toEqual([code]);
  expect(compile(project).leftOut.map(({ name }) => name)).toEqual([ship.name]);
});

test("a database whose address callers send is left out, with its queries", () => {
  const project = setAt(shop, ["settings", 0, "callerHeader"], "X-Database");
  expect(new Set(errorsOf(project))).toEqual(new Set(["database-address", "query-database"]));
  expect(compile(project).files.filter(({ path }) => /sql|databases/.test(path))).toEqual([]);
});
