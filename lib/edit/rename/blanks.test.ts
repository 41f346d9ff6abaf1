import { expect, test } from "vitest";
import { renamed } from "../../testing/edits.ts";
import { fixedResource, messagePrompt } from "../../testing/projects/items.ts";
import { emptyProject } from "../../project/starters/empty.ts";

// In each, @ stands where the name follows the rename, and "city" where it must stay.
test.each([
  `export default ({ name, others }) => (name === "@" || "@" != name ? ["city"] : [others.@]);`,
  `export default (typed) => { switch (typed.name) { case "@": return [typed.others["@"]]; } };`,
  `export default ({ name: blank, others: { @ } }) => ["zip", "@"].includes(blank) ? [@] : [];`,
  `export default ({ value, others }) => (value === "city" && "@" in others ? [db.city] : []);`,
  `const known = { @: ["city"], zip: [] };\nexport default ({ name }) => known[name];`,
  `const known = { city: [] };\nexport default ({ name }) => known[name] ?? known.city;`,
  `export default ({ name }) => rows.filter((name) => name === "city");`,
])("completion code follows a rename: %s", (template) => {
  const [completeCode, expected] = ["city", "town"].map((name) => template.replaceAll("@", name));
  const project = {
    ...emptyProject("maps"),
    prompts: [messagePrompt("visit", "{{city}} {{zip}}", { completeCode })],
    resources: [fixedResource("map", "maps://{city}/{zip}", "", { completeCode })],
  };
  expect(renamed(project, ["prompts", 0, "arguments", 0], "town").prompts[0].completeCode).toBe(
    expected,
  );
  expect(
    renamed(project, ["resources", 0], "maps://{town}/{zip}", "uri").resources[0].completeCode,
  ).toBe(expected);
});
