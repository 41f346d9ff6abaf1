import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { apiProject } from "../../testing/projects/api-project.ts";
import { exampleWith } from "../../testing/projects/trees.ts";

const HANDLER = "src/handlers/tools/a.ts";
const { code } = exampleProject.tools[0];

test("own code gets the download's own files, and only those that it leads to", () => {
  const { files, importedBy } = compile(exampleProject);
  const imported = importedBy(HANDLER, code);
  const paths = [...imported.keys()];
  expect(paths).toEqual(
    expect.arrayContaining([
      "src/tools/orders_lookup.ts",
      "src/handlers/shared/orders.ts",
      "src/settings.ts",
    ]),
  );
  expect(paths.join()).not.toContain("refund");
  for (const [path, text] of imported)
    expect(text).toBe(files.find((file) => file.path === path).text());
});

test("a handler that does not parse keeps its types", () => {
  const { leftOut, importedBy } = compile(exampleWith({ code: `${code} (` }));
  expect(leftOut).toHaveLength(1);
  expect(importedBy(HANDLER, `${code} (`).get("src/tools/orders_lookup.ts")).toContain("orderId");
});

test("every file can be imported while its request or API is broken", () => {
  const paths = compile(apiProject)
    .files.filter(({ role }) => role === "definition")
    .map(({ path }) => path);
  const importer = paths.map((path) => `import "../../${path.slice(4, -3)}.js";`).join("\n");
  const imported = compile({ ...apiProject, settings: [] }).importedBy(HANDLER, importer);
  expect([...imported.keys()]).toEqual(expect.arrayContaining(paths));
});
