import { expect, test } from "vitest";
import { setAt } from "../edit/paths.ts";
import { exampleProject } from "../project/starters/example.ts";
import { renamed } from "../testing/edits.ts";
import { exampleWith, objectOf } from "../testing/projects/trees.ts";
import { argumentsFor } from "./draft.ts";
import { subjectsOf } from "./subjects.ts";

const text = { type: "string" };
const line = { id: "l", name: "Line", schema: objectOf({ sku: text }) };
const project = exampleWith(
  {
    input: objectOf({
      to: objectOf({ city: text, zip: text }),
      lines: { type: "array", items: { type: "ref", schemaId: "l" } },
    }),
  },
  [line],
);
const typed = { to: { city: "Oslo", zip: "1" }, lines: [{ sku: "A" }] };
const to = ["tools", 0, "input", "fields", 0];
const city = [...to, "schema", "fields", 0];

function after(edited, values = typed, before = project, { id } = before.tools[0]) {
  const subjectIn = (each) => subjectsOf(each).find((subject) => subject.id === id);
  const draft = { values, subject: subjectIn(before), schemas: before.schemas };
  return argumentsFor(subjectIn(edited), edited, draft);
}

test("what was typed follows renames at every level", () => {
  let edited = renamed(renamed(project, to, "address"), city, "town");
  edited = renamed(edited, ["schemas", 0, "schema", "fields", 0], "code");
  expect(after(edited)).toEqual({ address: { town: "Oslo", zip: "1" }, lines: [{ code: "A" }] });
});

test("a deleted field's value is not sent, and a new field is filled", () => {
  expect(after(setAt(project, city, undefined)).to).toEqual({ zip: "1" });
  const replaced = setAt(project, to, { id: "n", name: "note", schema: text });
  expect(after(replaced)).toEqual({ note: expect.any(String), lines: typed.lines });
});

test("a value that was left out stays out", () => {
  expect(after(renamed(project, to, "address"), { to: {} })).toEqual({ address: {} });
});

test("a prompt's argument and a template's variable keep what was typed", () => {
  const { prompts, resources } = exampleProject;
  for (const [item, edited] of [
    [prompts[0], renamed(exampleProject, ["prompts", 0, "arguments", 0], "id")],
    [resources[1], renamed(exampleProject, ["resources", 1], "orders://{id}", "uri")],
  ])
    expect(after(edited, { orderId: "mine" }, exampleProject, item)).toEqual({ id: "mine" });
});
