import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { saveProject } from "../../project/format/save.ts";
import { readProject } from "../../project/load/load.ts";
import { changed } from "../../testing/projects/designs.ts";
import { importAll, jsonBody, openApi, valueOf } from "../../testing/imports.ts";
import { afterReimport, query } from "../../testing/reimports.ts";
import { mergeImport } from "../merge.ts";
import { breaksClients } from "./report.ts";

const list = (...parameters) => ({ get: { operationId: "listPets", parameters } });
const v1 = { "/pets": list(query("kind")), "/users": { get: {} }, "/toys": { get: {} } };
const first = importAll(openApi(v1)).project;
const again = (project, paths, filters?) => afterReimport(project, openApi(paths), filters);
const rows = ({ revisions }) => revisions.map(({ status, name }) => `${status} ${name}`);
const names = ({ project }) => project.tools.map(({ name }) => name);
const errors = ({ project }) => compile(project).problems.filter((p) => p.severity === "error");

test("operations are added, changed and removed, and a new DELETE is only offered", () => {
  const paths = { "/pets": list(), "/users": { get: {}, post: {}, delete: {} } };
  const result = again(first, paths);
  expect(rows(result)).toEqual([
    "changed shop_list_pets",
    "added shop_create_user",
    "removed shop_list_toys",
    "offered shop_delete_users",
  ]);
  expect(rows(again(result.project, paths))).toEqual([]);
  expect(rows(again(result.project, paths, { all: true }))).toEqual(["added shop_delete_users"]);
});

test.each([
  [[query("kind"), query("age")], "Input age: new, and optional.", false],
  [[query("kind"), query("age", {}, { required: true })], "Input age: new, and required.", true],
  [[query("kind", undefined, { required: true })], "Input kind: now required.", true],
  [[], "Input kind: removed.", true],
  [[query("kind", { type: "boolean" })], 'Input kind: type is now "boolean", not "string".', true],
  [[query("kind", { type: "string", maxLength: 3 })], "Input kind: maxLength is now 3.", true],
  [[query("kind", undefined, { description: "A" })], "Input kind: description has changed.", false],
])("%j is reported as %s", (parameters, text, breaks) => {
  const { revisions } = again(first, { ...v1, "/pets": list(...parameters) });
  expect(revisions.map(({ differences }) => differences)).toEqual([[{ text, breaks }]]);
});

test("an integer that also takes a string of digits breaks no client", () => {
  const paths = (schema) => ({ "/pets": list(query("owner_id", { type: "integer", ...schema })) });
  const { revisions } = again(importAll(openApi(paths({}))).project, paths({ format: "int64" }));
  expect(revisions.map(breaksClients)).toEqual([false]);
});

test("a change inside a recursive named schema is reported for the tool", () => {
  const node = { $ref: "#/components/schemas/Node" };
  const api = (values) =>
    openApi(
      { "/trees": { post: jsonBody({ properties: { root: node } }) } },
      { components: { schemas: { Node: { properties: { next: node, kind: { enum: values } } } } } },
    );
  const { project } = importAll(api(["a", "b", "c"]));
  expect(afterReimport(project, api(["a", "b"])).revisions.map(breaksClients)).toEqual([true]);
  expect(afterReimport(project, api(["a", "b", "c", "d"])).revisions.map(breaksClients)).toEqual([
    false,
  ]);
});

test("edits are merged part by part, and where both changed one the owner's stays", () => {
  const edited = changed(first, ({ server, tools: [pets] }) => {
    server.name = "zoo";
    Object.assign(pets, { name: "find", description: "Mine." });
    Object.assign(pets.input.fields[0], { name: "species" }).schema.description = "Mine too.";
  });
  const pets = list(query("kind", { type: "string", minLength: 1 }), query("age"));
  const result = again(edited, { ...v1, "/pets": { get: { ...pets.get, summary: "Theirs" } } });
  expect(result.project.tools[0]).toMatchObject({ name: "find", description: "Mine." });
  expect(result.project.tools[0].input.fields).toMatchObject([
    { name: "species", schema: { description: "Mine too.", minLength: 1 } },
    { name: "age" },
  ]);
  expect(result.revisions[0].differences[0].text).toContain("both changed description");
});

test("what was left out or deleted stays out, until it is asked for by name", () => {
  const picked = importAll(openApi(v1), { selection: ["GET /pets", "GET /users"] }).project;
  const paths = { ...v1, "/new": { get: {} } };
  const result = again({ ...picked, tools: picked.tools.slice(0, 1) }, paths);
  expect(rows(result)).toEqual(["offered shop_get_new"]);
  expect(names(again(result.project, paths, { include: ["shop_get_users", "/toys"] }))).toEqual([
    "shop_list_pets",
    "shop_list_users",
    "shop_list_toys",
  ]);
});

test("an edited tool outlives its operation, with the credential that it needs", () => {
  const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: "K" } } };
  const locked = { ...v1, "/toys": { get: { security: [{ key: [] }] } } };
  const { project } = importAll(openApi(locked, { components }));
  const { "/toys": _, ...paths } = v1;
  const result = again(
    changed(project, ({ tools }) => (tools[2].confirm = true)),
    paths,
  );
  expect([rows(result), errors(result)]).toEqual([["kept shop_list_toys"], []]);
  expect(rows(again(project, paths))).toContain("removed SHOP_KEY");
});

test("own code is left alone, and catches up when it is a request again", () => {
  const paths = { ...v1, "/pets": list(query("age")) };
  const coded = changed(first, ({ tools }) => (tools[0].behaviour = "code"));
  const result = again(coded, paths);
  expect([rows(result), result.project.tools]).toEqual([["kept shop_list_pets"], coded.tools]);
  const back = changed(result.project, ({ tools }) => (tools[0].behaviour = "http"));
  expect(again(back, paths).project.tools[0].input.fields).toMatchObject([{ name: "age" }]);
});

test("a renamed path variable, a moved path and a new operationId break no client", () => {
  const { project } = importAll(openApi({ "/a/{id}": { get: {} }, "/pets": list() }));
  const paths = { "/a/{key}": { get: { operationId: "other" } }, "/v2/pets": list() };
  const result = again(project, paths);
  expect(names(result)).toEqual(names({ project }));
  expect(result.project.tools.map(({ request }) => request.path)).toEqual(Object.keys(paths));
  expect([result.revisions.filter(breaksClients), errors(result)]).toEqual([[], []]);
  expect(saveProject(again(result.project, paths).project)).toBe(saveProject(result.project));
});

test("of two APIs with the same routes, only the one that is described changes", () => {
  const other = (paths) => openApi(paths, { info: { title: "Farm", version: "1" } });
  const both = valueOf(mergeImport(first, importAll(other(v1)).project)).project;
  const result = afterReimport(both, other({ ...v1, "/pets": list(), "/new": { get: {} } }));
  expect(rows(result)).toEqual(["changed farm_list_pets", "added farm_get_new"]);
  expect(result.project.tools.at(-1).request.apiId).toBe("farm");
  expect(() => again(first, { "/else": { get: {} } })).toThrow("No earlier import");
});

test("a tool keeps the name that an earlier release gave it, also when its path moves", () => {
  const stored = readFileSync("lib/project/load/fixtures/version-1.imported.json", "utf8");
  const result = again(valueOf(readProject(stored)), {
    "/v2/orders": { get: { operationId: "order" } },
  });
  expect(result.project.tools.map(({ name, request }) => [name, request.path])).toEqual([
    ["shop_order", "/v2/orders"],
  ]);
});

test("new tools get the prefix that the first import chose", () => {
  const { project } = importAll(openApi(v1), { name: "corner-bakery" });
  const { toolPrefix: _, ...earlier } = project.imports[0];
  const added = (open) => names(again(open, { ...v1, "/cakes": { get: {} } })).at(-1);
  expect([added(project), added({ ...project, imports: [earlier] })]).toEqual([
    "corner_list_cakes",
    "corner_bakery_list_cakes",
  ]);
});
