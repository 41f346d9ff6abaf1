import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { applyEdits } from "../../edit/paths.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { fixedResource, messagePrompt } from "../../testing/projects/items.ts";
import { exampleWith } from "../../testing/projects/trees.ts";
import { check } from "../check.ts";

const withResource = (uri, text) => ({
  ...emptyProject("shop"),
  resources: [fixedResource("item", uri, text)],
});
const withPrompt = (name, text) => ({
  ...emptyProject("shop"),
  prompts: [
    messagePrompt("greet", text, {
      arguments: [{ id: "a", name, description: "", required: true }],
    }),
  ],
});
const found = (project) =>
  check(project).filter(({ code }) => /placeholder|braces|argument/.test(code));

test.each([
  [withResource("shop://item", "{{id}}"), ["unknown-placeholder"]],
  [withResource("shop://{sku}", "{{sku}} {{ due date }}"), ["unknown-placeholder"]],
  [withResource("shop://{sku}", "About {sku}"), ["single-braces"]],
  [withResource("shop://{sku}", '{{sku}} {other} <a style={{ top: 1 }}> {"a":{"b":1}}'), []],
  [withPrompt("id", "{{id}} {{due date}}"), ["unknown-placeholder"]],
  [withPrompt("id", "${id}"), ["single-braces", "unused-argument"]],
  [withPrompt("id ", "Hello"), ["argument-name"]],
  [
    exampleWith({ behaviour: "fixed", output: undefined, reply: "{{orderId}}" }),
    ["unknown-placeholder"],
  ],
])("text that is not filled in is warned of (%#)", (project, codes) => {
  expect(found(project).map(({ code }) => code)).toEqual(codes);
});

test("the fix doubles the braces of variables only", () => {
  const project = withResource("shop://{sku}", '{"a":{sku}} ${sku} {{sku}} {other}');
  expect(applyEdits(project, found(project)[0].fix.edits).resources[0].text).toBe(
    '{"a":{{sku}}} {{sku}} {{sku}} {other}',
  );
});

test("an argument with a space in its name is filled in", () => {
  const project = withPrompt("customer name", "Dear {{customer name}},");
  expect(found(project)).toEqual([]);
  const file = compile(project).files.find(({ path }) => path === "src/prompts/greet.ts");
  expect(file.text()).toContain("`Dear ${customerName},`");
});
