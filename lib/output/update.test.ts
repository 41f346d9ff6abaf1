import JSZip from "jszip";
import { expect, test } from "vitest";
import { emptyProject } from "../project/starters/empty.ts";
import { exampleProject } from "../project/starters/example.ts";
import { changed, unwrittenTool } from "../testing/projects/designs.ts";
import { valueOf } from "../testing/imports.ts";
import { append, freshFolder } from "../testing/memory-folder.ts";
import { openArchive, zipArchive } from "./archive.ts";
import { hashDesign } from "./design/hash.ts";
import { planUpdate } from "./update.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const SHARED = "src/handlers/shared/orders.ts";
const mine = changed(exampleProject, (p) => (p.server.version = "2.0.0"));
const update = (project, folder, design?) =>
  valueOf(planUpdate(project, folder, { design }, [hashDesign(mine)]));
const actionsAt = ({ files }, at) => files.filter(({ path }) => path === at).map((f) => f.action);

test("edited handlers and modules come back, through a rename and Windows line endings", () => {
  const folder = freshFolder(mine);
  for (const path of [LOOKUP, SHARED]) {
    folder.set(path, `\uFEFF${folder.get(path)}// mine\n`.replaceAll("\n", "\r\n"));
  }
  const result = update(
    changed(mine, (p) => (p.tools[0].name = "orders_find")),
    folder,
  );
  expect(result.project.modules[0].code).toBe(`${mine.modules[0].code}// mine\n`);
  expect(result.project.tools[0].code).toMatch(/tools\/orders_find\.js[^]*\/\/ mine\n$/);
  expect(result.files.filter(({ action }) => action === "conflict")).toEqual([]);
  expect(result.edits.writes.get("mcp-project.json")).toContain("// mine");
});

test("when both sides changed a handler in one place, each keeps its own", () => {
  const folder = freshFolder(mine);
  append(folder, LOOKUP, "// disk");
  const project = changed(mine, (p) => (p.tools[0].code += "// form\n"));
  const { taken, edits } = update(project, folder);
  expect([taken, edits.writes.has(LOOKUP)]).toEqual([[], false]);
  expect(edits.writes.get(`${LOOKUP}.new`)).toContain("// form");
});

test.each([
  [LOOKUP, 'import "../../db.js";\nexport default () => 1;', "../../db.js"],
  [LOOKUP, 'import "redis";\nexport default () => 1;', '"redis"'],
  [SHARED, "export const other = 1;", "does not export"],
])("%s stays on disk, and nothing is left out, when it is %j", (path, code, cause) => {
  const result = update(mine, freshFolder(mine).set(path, code));
  expect([result.leftOut, result.taken, result.edits.writes.size]).toEqual([[], [], 0]);
  expect(result.files).toMatchObject([
    { action: "keep", path, note: expect.stringContaining(cause) },
  ]);
});

test("the folder's own design is used when another project, or the example, is open", () => {
  const other = { ...emptyProject("other"), tools: [unwrittenTool("a", "other_a")] };
  for (const open of [other, exampleProject]) {
    expect(update(open, freshFolder(mine))).toMatchObject({ design: "folder", files: [] });
  }
  const chosen = update(exampleProject, freshFolder(mine), "open");
  expect(actionsAt(chosen, "mcp-project.json")).toEqual(["update"]);
});

test("a zip keeps the owner's bytes and modes, and loses its build and what is private", async () => {
  const zip = new JSZip();
  for (const [path, text] of freshFolder(mine)) zip.file(`a/b/${path}`, text);
  const bytes = new Uint8Array([0xff, 0, 0xfe]);
  zip.file("a/b/run", bytes, { unixPermissions: 0o100755 });
  const hidden = [
    "dist/index.js",
    ".env",
    ".env.local",
    ".git/HEAD",
    "node_modules/x/.mcp-generator.json",
  ];
  for (const path of hidden) zip.file(`a/b/${path}`, "private");
  const blob = new Blob([await zip.generateAsync({ type: "arraybuffer", platform: "UNIX" })]);

  const archive = valueOf(await openArchive([{ path: "a.zip", blob }]));
  const { edits } = update(exampleProject, archive, "open");
  const { files } = await JSZip.loadAsync(await zipArchive(archive, edits));
  const expected = [...freshFolder(exampleProject).keys(), "run"].map((path) => `a/b/${path}`);
  expect(Object.keys(files).sort()).toEqual(expected.sort());
  expect(await files["a/b/run"].async("uint8array")).toEqual(bytes);
  expect(files["a/b/run"].unixPermissions).toBe(0o100755);
});

test.each([
  [["a/package.json"], "no .mcp-generator.json"],
  [["a/.mcp-generator.json", "b/.mcp-generator.json"], "several projects"],
])("%j is refused", async (paths, cause) => {
  const archive = await openArchive(paths.map((path) => ({ path, blob: new Blob(["{}"]) })));
  expect(archive).toEqual({ ok: false, message: expect.stringContaining(cause) });
});
