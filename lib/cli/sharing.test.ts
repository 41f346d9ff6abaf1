// A folder that an editor, another run or a teammate also changes.
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { exampleProject } from "../project/starters/example.ts";
import { saveProject } from "../project/format/save.ts";
import { buildCommandLine, readTree } from "../testing/command-line.ts";
import { changed, unwrittenTool } from "../testing/projects/designs.ts";
import { append, freshFolder, updateInPage } from "../testing/memory-folder.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const renamed = changed(exampleProject, (p) => (p.tools[0].name = "orders_find"));
const versioned = (version) => changed(exampleProject, (p) => (p.server.version = version));
const described = (text) => changed(exampleProject, (p) => (p.tools[0].description = text));

let cli, cwd;
const at = (path) => join(cwd, "out", path);
const read = (path) => fs.readFileSync(at(path), "utf8");
const aside = () => fs.readdirSync(at(".")).filter((name) => name.endsWith(".old"));

function commandFor(project, name = "design.json") {
  fs.writeFileSync(join(cwd, name), saveProject(project));
  return ["generate", name, "--out", "out"];
}
const generate = (project, ...flags) => cli.run(cwd, [...commandFor(project), ...flags]);

function lay(folder) {
  for (const [path, text] of folder) {
    fs.mkdirSync(join(at(path), ".."), { recursive: true });
    fs.writeFileSync(at(path), text);
  }
}

function generateAndSave(project, path, moment) {
  vi.stubEnv("SAVE", at(path));
  vi.stubEnv("SAVE_AT", moment);
  const preload = ["--require", join(import.meta.dirname, "../testing/save-during.cjs")];
  return cli.run(cwd, commandFor(project), preload);
}

beforeAll(async () => {
  cli = await buildCommandLine();
});
beforeEach(() => {
  cwd = fs.mkdtempSync(join(cli.home, "case-"));
});
afterEach(() => vi.unstubAllEnvs());
afterAll(() => cli.remove());

test.each([
  ["src/server.ts", "src/server.ts"],
  [LOOKUP, "src/handlers/tools/orders_find.ts"],
])("saving %s after it was compared calls the run off, and the next keeps it", (path, next) => {
  const folder = freshFolder(exampleProject);
  lay(folder);
  const run = generateAndSave(renamed, path, "staging");
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("changed during") });
  append(folder, path, "// saved meanwhile");
  expect(readTree(at("."))).toEqual(folder);
  expect(generate(renamed).status).toBe(0);
  expect(read(next)).toContain("// saved meanwhile");
});

test.each(["src/server.ts", LOOKUP])("saving %s among the renames is a conflict", (path) => {
  lay(freshFolder(exampleProject));
  const run = generateAndSave(renamed, path, "journal");
  expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining(`conflict ${path}`) });
  expect(read(path)).toContain("// saved meanwhile");
});

test("runs at the same time leave each handler with its tool", async () => {
  const turned = (by) => ({
    ...exampleProject,
    tools: Array.from({ length: 40 }, (_, n) => unwrittenTool(`t${n}`, `orders_${(n + by) % 40}`)),
  });
  const handler = (name) => `src/handlers/tools/${name}.ts`;
  const folder = freshFolder(turned(0));
  for (const { id, name } of turned(0).tools) append(folder, handler(name), `// for ${id};`);
  lay(folder);
  await Promise.all(
    [1, 2, 3].map((by) =>
      promisify(execFile)(process.execPath, [cli.script, ...commandFor(turned(by), `${by}.json`)], {
        cwd,
      }),
    ),
  );
  const { tools } = JSON.parse(read("mcp-project.json"));
  expect(tools.filter(({ id, name }) => !read(handler(name)).includes(`// for ${id};`))).toEqual(
    [],
  );
  const names = [...readTree(at(".")).keys()].filter((name) => !/^mcp-project.*old$/.test(name));
  expect(new Set(names)).toEqual(new Set(folder.keys()));
});

test.skipIf(process.platform === "win32")("a file keeps its mode, replaced or moved", () => {
  lay(freshFolder(exampleProject));
  fs.chmodSync(at("src/server.ts"), 0o755);
  fs.chmodSync(at(LOOKUP), 0o400);
  expect(generate(renamed).status).toBe(0);
  const modeOf = (path) => fs.statSync(at(path)).mode & 0o777;
  expect(["src/server.ts", "src/handlers/tools/orders_find.ts"].map(modeOf)).toEqual([
    0o755, 0o400,
  ]);
});

test("an earlier design keeps a line that the page took back, until told to replace it", () => {
  const folder = freshFolder(exampleProject);
  append(folder, LOOKUP, "// mine");
  updateInPage(folder, versioned("2.0.0"));
  lay(folder);
  const run = generate(versioned("3.0.0"));
  expect(run).toMatchObject({ status: 0, stderr: expect.stringContaining("orders_lookup › code") });
  expect(read(LOOKUP)).toContain("// mine");
  expect(read("package.json")).toContain("3.0.0");
  expect(generate(versioned("3.0.0"), "--check").status).toBe(0);

  expect(generate(versioned("3.0.0"), "--replace-design").status).toBe(0);
  expect(read(LOOKUP)).not.toContain("// mine");
  expect(read("mcp-project.json.old")).toContain("// mine");
});

test("a design that was edited in the folder is not replaced by another file unasked", () => {
  lay(freshFolder(exampleProject).set("mcp-project.json", saveProject(renamed)));
  expect(cli.run(cwd, ["generate", "out/mcp-project.json", "--out", "out"]).status).toBe(0);
  const before = readTree(at("."));
  const run = generate(exampleProject);
  expect(run).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/› name[^]*--replace-design/),
  });
  expect(readTree(at("."))).toEqual(before);
  expect(generate(exampleProject, "--replace-design").status).toBe(0);
  expect(generate(versioned("2.0.0")).status).toBe(0);
});

test("a file that undoes its own code says so, and keeps that design", () => {
  lay(freshFolder(exampleProject));
  generate(changed(exampleProject, (p) => (p.tools[0].code += "// theirs\n")));
  const run = generate(versioned("2.0.0"));
  expect(run).toMatchObject({ status: 0, stderr: expect.stringMatching(/undoes[^]*› code/) });
  expect(aside().map(read).join()).toContain("// theirs");
});

test("a file that undoes its own words keeps that design too", () => {
  lay(freshFolder(exampleProject));
  generate(described("Newer words."));
  expect(generate(exampleProject).stderr).toMatch(/undoes[^]*› description/);
  expect(aside().map(read).join()).toContain("Newer words.");
});

test("a file that switches a value back and forth leaves no copies", () => {
  lay(freshFolder(exampleProject));
  generate(versioned("2.0.0"));
  const before = aside();
  for (const version of ["3.0.0", "2.0.0", "4.0.0", "3.0.0"]) generate(versioned(version));
  expect(aside()).toEqual(before);
});

const asTeammate = (project) => cli.run(cwd, commandFor(project, "teammate.json"));

test("a teammate's older file keeps what another file brought, run after run", () => {
  lay(freshFolder(exampleProject));
  const newer = described("Newer words.");
  generate({ ...newer, tools: [...newer.tools, unwrittenTool("new", "orders_new")] });
  for (const version of ["2.0.0", "3.0.0"]) {
    const run = asTeammate(versioned(version));
    expect(run).toMatchObject({ status: 0, stderr: expect.stringContaining("They stay") });
    expect(read("mcp-project.json")).toMatch(RegExp(`${version}[^]*Newer words[^]*orders_new`));
  }
});

test("a field that two files changed is put aside once, and is then the last file's to undo", () => {
  lay(freshFolder(exampleProject));
  generate(described("First words."));
  expect(asTeammate(described("Second words.")).stderr).toMatch(/replaces[^]*› description/);
  expect(asTeammate(described("Third words.")).stderr).not.toContain("replaces");
  asTeammate(exampleProject);
  expect(read("mcp-project.json")).toBe(saveProject(exampleProject));
  // Each file was new to the folder once.
  const designs = [exampleProject, described("First words.")];
  expect(new Set(aside().map(read))).toEqual(new Set(designs.map(saveProject)));
});

test.each([
  ["that was never regenerated", () => {}],
  [
    "whose changes were all to other parts",
    (newer) => generate({ ...newer, tools: [...newer.tools, unwrittenTool("new", "orders_new")] }),
  ],
])("a file that is new to a folder %s puts aside the design that it replaces", (_, change) => {
  const newer = described("Newer words.");
  lay(freshFolder(newer));
  change(newer);
  expect(asTeammate(exampleProject).stderr).toMatch(/replaces[^]*› description/);
  expect(read("mcp-project.json.old")).toContain("Newer words.");

  expect(asTeammate(versioned("2.0.0")).stderr).not.toContain("replaces");
  expect(aside()).toHaveLength(1);
});
