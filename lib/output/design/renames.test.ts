import { describe, expect, test } from "vitest";
import { followEdit } from "../../edit/follow/follow.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { changed, unwrittenTool } from "../../testing/projects/designs.ts";
import { freshFolder, updateInPage } from "../../testing/memory-folder.ts";
import { hashDesign } from "./hash.ts";

const field = (name) => ({ id: name, name, schema: { type: "string" } });
const base = changed(exampleProject, (p) => {
  p.settings.push({ id: "theme", name: "theme", description: "", required: false, secret: false });
  p.tools.push({
    ...unwrittenTool("pair", "orders_pair"),
    input: { type: "object", fields: [field("left"), field("right")] },
    code: "export default (input) => {\n  const first = input.left;\n\n  return first;\n};\n",
  });
});

const adding = (code) => (p) => p.tools.push({ ...unwrittenTool("new", "orders_new"), code });
const pair = (p) => p.tools.find(({ id }) => id === "pair");
const renameLeft = (p) => (pair(p).input.fields[0].name = "near");

describe.each(["the folder", "the open project"])("a rename in %s", (side) => {
  function merged(rename, edit) {
    const [first, second] = side === "the folder" ? [rename, edit] : [edit, rename];
    const folder = freshFolder(base);
    const update = (change) =>
      updateInPage(folder, followEdit(base, changed(base, change)), [hashDesign(base)]);
    update(first);
    const { project, leftOut } = update(second);
    expect(leftOut).toEqual([]);
    return project;
  }

  test("reaches a tool that the other side added", () => {
    const { tools } = merged((p) => {
      p.modules[0].name = "store";
      p.settings.at(-1).name = "LOOK";
    }, adding('import "../shared/orders.js";\nexport default (_, c) => c.settings.theme;\n'));
    expect(tools.at(-1).code).toMatch(/shared\/store.js[^]*settings.LOOK/);
  });

  test("reaches a line that the other side added to the same handler", () => {
    const { code } = pair(
      merged(
        renameLeft,
        (p) => (pair(p).code = pair(p).code.replace("return first", "$& + input.left")),
      ),
    );
    expect(code).toMatch(/first = input.near[^]*first \+ input.near/);
  });

  test("leaves code and fields in step when both changed the fields", () => {
    const { input, code } = pair(
      merged(renameLeft, (p) => pair(p).input.fields.push(field("gap"))),
    );
    expect(code).toContain(`input.${input.fields[0].name};`);
  });

  test("that swaps two names is followed once", () => {
    const swap = (p) => {
      const [left, right] = pair(p).input.fields;
      [left.name, right.name] = [right.name, left.name];
    };
    expect(pair(merged(swap, (p) => (p.server.version = "2.0.0"))).code).toContain("input.right");
  });
});
