import JSZip from "jszip";
import { expect, test } from "vitest";
import { exampleProject } from "../../project/starters/example.ts";
import { changed, unwrittenTool } from "../../testing/projects/designs.ts";
import { valueOf } from "../../testing/imports.ts";
import { append, freshFolder, updateInPage } from "../../testing/memory-folder.ts";
import { hashDesign } from "./hash.ts";
import { withEditedCode } from "../open.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const versioned = (project, version) => changed(project, (p) => (p.server.version = version));
const start = versioned(exampleProject, "1.1.0");
const known = [hashDesign(start)];
const withTool = (project) =>
  changed(project, (p) => p.tools.push(unwrittenTool("n", "orders_note")));
const sidesOf = ({ parts }) => parts.map(({ label, side }) => `${label}: ${side}`);

/** A folder whose edited handler has gone into the form once. */
function takenBack() {
  const folder = freshFolder(start);
  append(folder, LOOKUP, "// mine");
  const { project } = updateInPage(folder, versioned(start, "2.0.0"), known);
  return { folder, project };
}

test.each([
  ["known", known],
  ["not known", []],
])("a line stays when the design that lacks it is %s to be earlier", (_, ancestors) => {
  const { folder } = takenBack();
  const { project } = updateInPage(folder, versioned(start, "3.0.0"), ancestors);
  expect(folder.get(LOOKUP)).toContain("// mine");
  expect(project.tools[0].code).toContain("// mine");
  expect(project.server.version).toBe("3.0.0");
});

test("a teammate's update has both people's changes, and asks only about the folder's", () => {
  const { folder, project } = takenBack();
  const owners = changed(withTool(project), (p) => p.prompts.pop());
  updateInPage(folder, owners, [hashDesign(project)]);
  const theirs = changed(start, (p) => {
    p.tools[0].code = `// theirs\n${p.tools[0].code}`;
    p.tools.pop();
  });
  const update = updateInPage(folder, theirs, known);
  expect(folder.get(LOOKUP)).toMatch(/^\/\/ theirs[^]*\/\/ mine\n$/);
  expect(update.project).toMatchObject({ server: { version: "2.0.0" }, prompts: [] });
  expect(update.project.tools.map(({ name }) => name)).toEqual(["orders_lookup", "orders_note"]);
  expect(update.parts).toHaveLength(4);
});

test("code that both changed in one place is a conflict", () => {
  const { folder } = takenBack();
  updateInPage(
    folder,
    changed(start, (p) => (p.tools[0].code += "// theirs\n")),
    known,
  );
  expect(folder.get(LOOKUP)).toContain("// mine");
  expect(folder.get(`${LOOKUP}.new`)).toContain("// theirs");
});

test("someone who has seen the line can delete it, unasked", () => {
  const { folder, project } = takenBack();
  expect(updateInPage(folder, start, [hashDesign(project)]).parts).toEqual([]);
  expect(folder.get(LOOKUP)).not.toContain("// mine");
});

test("the person can choose their own side, and the folder's design is put aside", () => {
  const { folder } = takenBack();
  const sides = { [`tools/${start.tools[0].id}/code`]: "open" };
  updateInPage(folder, start, known, { sides });
  expect(folder.get(LOOKUP)).not.toContain("// mine");
  expect(folder.get("mcp-project.json.old")).toContain("// mine");
});

test("a download of an unknown design loses no tool and no line, and asks about the rest", () => {
  const newer = changed(
    withTool(versioned(start, "2.0.0")),
    (p) => (p.tools[0].code += "// mine\n"),
  );
  const folder = freshFolder(newer);
  expect(sidesOf(updateInPage(folder, start, known))).toEqual([
    "server › version: open",
    "tools › orders_lookup › code: folder",
    "tools › orders_note: folder",
  ]);
  expect(folder.get(LOOKUP)).toContain("// mine");
});

test("a handler that changed in other lines on each side is merged, in the file and the form", () => {
  const folder = freshFolder(start);
  append(folder, LOOKUP, "// disk");
  const open = changed(start, (p) => (p.tools[0].code = `// form\n${p.tools[0].code}`));
  const { project, files } = updateInPage(folder, open, known);
  expect(folder.get(LOOKUP)).toMatch(/^\/\/ form[^]*\/\/ disk\n$/);
  expect(project.tools[0].code).toBe(folder.get(LOOKUP));
  expect(files.filter(({ path }) => path === LOOKUP).map((f) => f.action)).toEqual([
    "return",
    "merge",
  ]);
});

test("an opened zip brings its edited handlers, and names the edits that it cannot", async () => {
  const folder = freshFolder(start);
  for (const path of [LOOKUP, "src/server.ts"]) append(folder, path, "// mine");
  const zip = new JSZip();
  for (const [path, text] of folder) zip.file(`shop/${path}`, text);
  const blob = new Blob([await zip.generateAsync({ type: "arraybuffer" })]);
  const opened = valueOf(await withEditedCode(start, [{ path: "shop.zip", blob }]));
  expect(opened).toMatchObject({ taken: [LOOKUP], left: ["src/server.ts"] });
  expect(opened.project.tools[0].code).toContain("// mine");
});
