import { expect, test } from "vitest";
import { renamed } from "../testing/edits.ts";
import { exampleProject } from "../project/starters/example.ts";
import { followEdit } from "../edit/follow/follow.ts";
import { changed } from "../testing/projects/designs.ts";
import { importAll, openApi } from "../testing/imports.ts";
import {
  append,
  freshFolder,
  regenerate,
  replace,
  updateInPage,
} from "../testing/memory-folder.ts";
import { hashDesign } from "./design/hash.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const REFUND = "src/handlers/tools/orders_refund.ts";
const actionAt = ({ changes }, at) => changes.find(({ path }) => path === at)?.action;

test("an edited handler follows a shared module to its new name", () => {
  const folder = freshFolder(exampleProject);
  append(folder, LOOKUP, '// mine, about "../shared/orders.js"');
  const mine = folder.get(LOOKUP);
  const project = renamed(exampleProject, ["modules", 0], "store");
  expect(actionAt(regenerate(folder, project), LOOKUP)).toBe("merge");
  expect(folder.get(LOOKUP)).toBe(mine.replace("shared/orders.js", "shared/store.js"));
  expect(regenerate(folder, project).writes.size).toBe(0);
});

test("a renamed API or schema is followed in edited code as in the form", () => {
  const { apis, settings } = importAll(openApi({ "/a": { get: {} } })).project;
  const before = changed({ ...exampleProject, apis, settings }, (p) => {
    p.schemas.push({ id: "pet", name: "Pet", schema: { type: "string" } });
    p.tools[0].input.fields[0].schema = { type: "ref", schemaId: "pet" };
    p.tools[0].code = `import { shopApi } from "../../apis/shop.js";
export default () => shopApi.send({});\n`;
  });
  const folder = freshFolder(before);
  append(folder, LOOKUP, 'import { type Pet, petSchema as s } from "../../schemas/Pet.js";');
  const edited = changed(before, (p) => {
    p.apis[0].name = "zoo";
    p.schemas[0].name = "Animal";
  });
  expect(actionAt(regenerate(folder, followEdit(before, edited)), LOOKUP)).toBe("merge");
  expect(folder.get(LOOKUP)).toBe(`import { zooApi } from "../../apis/zoo.js";
export default () => zooApi.send({});
import { type Animal, animalSchema as s } from "../../schemas/Animal.js";\n`);
});

test("a deleted tool's handler stays in place while edited code imports it", () => {
  const folder = freshFolder(exampleProject);
  append(folder, LOOKUP, "export const helper = 1;");
  append(folder, "src/handlers/tools/orders_refund.ts", 'import "./orders_lookup.js";');
  const project = changed(exampleProject, (p) => p.tools.shift());
  expect(actionAt(regenerate(folder, project), LOOKUP)).toBe("keep");
});

test.each(["generate", "the page"])("in %s, edited code follows fields and settings", (way) => {
  const before = changed(exampleProject, (p) => {
    p.settings.push({ id: "s", name: "theme", description: "", required: false, secret: false });
    delete p.tools[1].code;
  });
  const edit = (folder, id, setting) => {
    replace(
      folder,
      LOOKUP,
      "  const {",
      `  console.error(${id}, process.env.${setting});\n  const {`,
    );
    folder.set(
      REFUND,
      `export default (input, { settings }) => [input.${id}, settings.${setting}];\n`,
    );
    return folder;
  };
  const folder = edit(freshFolder(before), "orderId", "theme");
  const after = [0, 1].reduce(
    (project, index) => renamed(project, ["tools", index, "input", "fields", 0], "id"),
    renamed(before, ["settings", 0], "SKIN"),
  );
  if (way === "generate") regenerate(folder, after);
  else updateInPage(folder, after, [hashDesign(before)]);
  const expected = edit(freshFolder(after), "id", "SKIN");
  for (const path of [LOOKUP, REFUND]) expect(folder.get(path)).toBe(expected.get(path));
  expect([...folder.keys()].filter((path) => path.endsWith(".new"))).toEqual([]);
});
