import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { readProject } from "../../project/load/load.ts";
import { changed } from "../../testing/projects/designs.ts";
import { importAll, jsonBody, openApi, valueOf } from "../../testing/imports.ts";
import { afterReimport, query } from "../../testing/reimports.ts";
import { conflictsIn } from "./report.ts";

const [count, text] = [{ type: "integer" }, { type: "string" }];
const required = { required: true };
const api = (...parameters) =>
  openApi({ "/orders": { get: { operationId: "order", parameters } } });
const v1 = api(query("qty", count, required), query("note", text));
const editedTool = (edit, source = v1) =>
  changed(importAll(source).project, ({ tools }) => void edit(tools[0]));
const described = editedTool(({ input }) => (input.fields[0].schema.description = "Boxes."));

function again(open, source, sides?) {
  const { project, revisions } = afterReimport(open, source, sides);
  expect(check(project).filter(({ severity }) => severity === "error")).toEqual([]);
  const { input, request } = project.tools[0];
  const nameOf = (id) => input.fields.find((field) => field.id === id)?.name;
  return {
    project,
    fields: input.fields,
    sends: request.parameters.map(
      ({ name, input, value }) => `${name}=${nameOf(input) ?? (value as string)}`,
    ),
    conflicts: conflictsIn(revisions),
  };
}

test.each(["quantity", "amount"])("an edited description follows a rename to %s", (name) => {
  const v2 = api(query(name, { ...count, minimum: 1 }, required), query("note", text));
  const result = again(described, v2);
  expect(result.sends).toEqual([`${name}=${name}`, "note=note"]);
  expect(result.fields[0].schema).toEqual({ ...count, description: "Boxes.", minimum: 1 });
  expect(result.conflicts).toMatchObject([
    {
      id: "shop_get_order:input.qty",
      breaks: true,
      text: expect.stringContaining(`renamed input.qty to ${name}`),
    },
  ]);
  const mine = again(described, v2, { keepMine: ["shop_get_order:input.qty"] });
  expect(mine.sends).toEqual([`${name}=qty`, "note=note"]);
  for (const { project } of [result, mine])
    expect(afterReimport(project, v2)).toMatchObject({ revisions: [], project });
});

const renamed = api(query("quantity", count, required), query("note", text));

test("an own name and a fixed value follow a rename too", () => {
  const named = editedTool(({ input }) => (input.fields[0].name = "boxes"));
  expect(again(named, renamed)).toMatchObject({
    sends: ["quantity=boxes", "note=note"],
    conflicts: [{ breaks: false }],
  });
  const fixed = editedTool(({ input, request }) => {
    input.fields.shift();
    Object.assign(request.parameters[0], { input: undefined, value: "5" });
  });
  expect(again(fixed, renamed)).toMatchObject({
    sends: ["quantity=5", "note=note"],
    conflicts: [],
  });
});

test("so does an edit inside a body", () => {
  const body = (name) =>
    openApi({
      "/orders": {
        post: jsonBody({ properties: { line: { properties: { [name]: count, sku: text } } } }),
      },
    });
  const open = editedTool(
    ({ input }) => (input.fields[0].schema.fields[0].schema.description = "Boxes."),
    body("qty"),
  );
  expect(again(open, body("quantity")).fields[0].schema.fields).toMatchObject([
    { name: "quantity", schema: { description: "Boxes." } },
    { name: "sku" },
  ]);
});

test("an edited input that the API removed goes, and its edit is not given to a stranger", () => {
  const open = editedTool(({ input }) => (input.fields[1].schema.description = "For the driver."));
  const v2 = api(query("qty", count, required), query("cursor", text));
  const result = again(open, v2);
  expect(result.sends).toEqual(["qty=qty", "cursor=cursor"]);
  expect(result.fields[1].schema).toEqual(text);
  expect(result.conflicts).toMatchObject([
    { breaks: true, text: expect.stringContaining("For the driver.") },
  ]);
  expect(again(open, v2, { keepMine: ["shop_get_order"] }).sends).toContain("note=note");
});

test.each([
  ({ request }) => request.parameters.pop(),
  ({ request }) => delete request.parameters[1].input,
])("a deleted input comes back when the API requires it", (unsend) => {
  const open = editedTool((tool) => [tool.input.fields.pop(), unsend(tool)]);
  const v2 = api(query("qty", count, required), query("note", text, required));
  const result = again(open, v2);
  expect(result.sends).toEqual(["qty=qty", "note=note"]);
  expect(result.fields[1].optional).toBeUndefined();
  expect(result.conflicts).toMatchObject([
    { breaks: true, text: "The API now requires input.note, which you had deleted." },
  ]);
  expect(again(open, v2, { keepMine: ["all"] }).fields).toHaveLength(1);
  const reworded = api(query("qty", count, required), query("note", text, { description: "New." }));
  expect(again(open, reworded)).toMatchObject({
    fields: [{ name: "qty" }],
    conflicts: [{ breaks: false }],
  });
});

test("a new type arrives beside an edited description", () => {
  const result = again(described, api(query("qty", text, required), query("note", text)));
  expect([result.fields[0].schema, result.conflicts]).toEqual([
    { ...text, description: "Boxes." },
    [],
  ]);
});

test.each([
  [{ ...count, maximum: 3 }, "shop_get_order:input.qty.maximum"],
  [text, "shop_get_order:input.qty"],
])("a breaking conflict with %j is raised until a side is taken", (schema, id) => {
  const open = editedTool(({ input }) => (input.fields[0].schema.maximum = 9));
  const v2 = api(query("qty", schema, required), query("note", text));
  const first = again(open, v2);
  expect(first).toMatchObject({
    fields: open.tools[0].input.fields,
    conflicts: [{ id, breaks: true }],
  });
  expect(again(first.project, v2)).toEqual(first);
  const taken = again(first.project, v2, { takeApi: [id] });
  expect(taken.fields[0].schema).toEqual(schema);
  for (const { project } of [taken, again(first.project, v2, { keepMine: [id] })])
    expect(again(project, v2).conflicts).toEqual([]);
});

test("an edited tool whose operation is gone is breaking, and can be let go", () => {
  const both = openApi({ "/orders": { get: {} }, "/users": { get: {} } });
  const open = editedTool((tool) => (tool.description = "Mine."), both);
  const v2 = openApi({ "/users": { get: {} } });
  expect(again(open, v2).conflicts).toMatchObject([
    { id: "shop_list_orders", breaks: true, side: "mine" },
  ]);
  expect(again(open, v2, { takeApi: ["shop_list_orders"] }).project.tools).toHaveLength(1);
});

test("a record that version 0.1.0 stored still shows what was edited", () => {
  const stored = readFileSync(
    new URL("../../project/load/fixtures/version-1.imported.json", import.meta.url),
    "utf8",
  );
  const open = changed(valueOf(readProject(stored)), ({ tools }) => {
    tools[0].input.fields[0].schema.description = "Boxes.";
  });
  const stamp = { ...text, format: "date-time" };
  const result = again(open, api(query("quantity", count, required), query("since", stamp)));
  expect(result.fields).toMatchObject([
    { name: "quantity", schema: { description: "Boxes." } },
    { name: "since", schema: { lenient: true } },
  ]);
  expect(result.conflicts).toHaveLength(1);
});
