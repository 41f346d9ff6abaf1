import * as fs from "node:fs";
import { join } from "node:path";
import JSZip from "jszip";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { compile } from "../compile.ts";
import { hashText } from "../hash.ts";
import { zipProject } from "../output/zip.ts";
import { exampleProject } from "../project/starters/example.ts";
import { saveProject } from "../project/format/save.ts";
import { buildCommandLine, readTree } from "../testing/command-line.ts";
import { changed } from "../testing/projects/designs.ts";
import { freshFolder, withoutRecord } from "../testing/memory-folder.ts";

const described = changed(exampleProject, (p) => (p.tools[0].description += " Again."));
const broken = changed(exampleProject, (p) => (p.resources[0].uri = "no-scheme"));
const DEFINITION = "out/src/tools/orders_lookup.ts";

let cli, cwd;
const at = (path) => join(cwd, path);
const run = (...args) => cli.run(cwd, args);
const design = (project) => fs.writeFileSync(at("design.json"), saveProject(project));
const generate = (...flags) => run("generate", "design.json", "--out", "out", ...flags);

function expectRefusal(attempt, message) {
  const before = readTree(cwd);
  const { status, stderr } = attempt();
  expect({ status, lastLine: stderr.trim().split("\n").at(-1) }).toEqual({
    status: 1,
    lastLine: expect.stringMatching(new RegExp(`^error: .*${message}`)),
  });
  expect(readTree(cwd)).toEqual(before);
}

beforeAll(async () => {
  cli = await buildCommandLine();
});
beforeEach(() => {
  cwd = fs.mkdtempSync(join(cli.home, "case-"));
  design(exampleProject);
});
afterAll(() => cli.remove());

describe("generate", () => {
  test("writes the compiled files, for the target that is asked for", () => {
    expect(generate("--target", "sdk-1").status).toBe(0);
    const project = changed(exampleProject, (p) => (p.server.target = "sdk-1"));
    expect(readTree(at("out"))).toEqual(freshFolder(project));
  });

  test("fails on an error, unless a part is allowed", () => {
    design(broken);
    expectRefusal(generate, "--allow-partial");
    expect(generate("--allow-partial")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('"policy"'),
    });
  });

  test("works in the project itself, from a folder that holds only the design", () => {
    fs.renameSync(at("design.json"), at("mcp-project.json"));
    fs.mkdirSync(at(".git"));
    expect(run("generate", "mcp-project.json", "--out", ".").status).toBe(0);
    fs.writeFileSync(at("mcp-project.json"), saveProject(described));
    expectRefusal(
      () => run("generate", "mcp-project.json", "--out", ".", "--check"),
      "out of date",
    );
    expect(run("generate", "mcp-project.json", "--out", ".").status).toBe(0);
    expect(withoutRecord(readTree(cwd))).toEqual(withoutRecord(freshFolder(described)));
    expect(run("generate", "mcp-project.json", "--out", ".", "--check").status).toBe(0);
  });

  test("reports a conflict, and a dry run reports the same", () => {
    generate();
    fs.writeFileSync(
      at(DEFINITION),
      fs.readFileSync(at(DEFINITION), "utf8").replace("Find one", "Get one"),
    );
    expect(generate("--check").status).toBe(0);
    design(described);
    expectRefusal(() => generate("--dry-run"), "1 conflict");
    const [dry, real] = [generate("--dry-run"), generate()];
    expect(real.status).toBe(1);
    expect(real.stdout).toMatch(/conflict +src\/tools\/orders_lookup\.ts/);
    expect(dry.stdout.replace(/ \(dry run.*\)/, "")).toBe(real.stdout);
  });

  test("refuses a folder that is not ours, and a damaged record", () => {
    fs.mkdirSync(at("out"));
    fs.writeFileSync(at("out/notes.txt"), "mine");
    expectRefusal(generate, "not empty");
    fs.writeFileSync(at("out/.mcp-generator.json"), "<<<<<<< HEAD");
    expectRefusal(generate, "damaged");
    expect(fs.readdirSync(at("out")).sort()).toEqual([".mcp-generator.json", "notes.txt"]);
  });

  test("touches nothing outside the project, whatever the record says", () => {
    generate();
    const record = JSON.parse(fs.readFileSync(at("out/.mcp-generator.json"), "utf8"));
    for (const path of ["outside.txt", "out/.env"]) fs.writeFileSync(at(path), "keep");
    const before = readTree(cwd);
    for (const path of ["../outside.txt", at("outside.txt"), "src/../../outside.txt", ".env"]) {
      record.files[path] = { hash: hashText("keep") };
    }
    fs.writeFileSync(at("out/.mcp-generator.json"), JSON.stringify(record));
    expect(generate().status).toBe(0);
    expect(readTree(cwd)).toEqual(before);
  });

  test("writes through no link", () => {
    generate();
    design(described);
    fs.renameSync(at(DEFINITION), at("elsewhere.ts"));
    fs.symlinkSync(at("elsewhere.ts"), at(DEFINITION));
    fs.symlinkSync(at("nowhere.ts"), at(`${DEFINITION}.new`));
    expect(generate().status).toBe(1);
    expect(fs.readFileSync(at("elsewhere.ts"), "utf8")).not.toContain("Again.");
    expect(fs.existsSync(at("nowhere.ts"))).toBe(false);

    fs.renameSync(at("out/src"), at("src"));
    fs.symlinkSync(at("src"), at("out/src"), "junction");
    expectRefusal(generate, "src is a link");
  });

  test("writes the page's .zip, and replaces only one that is as it was generated", async () => {
    const toZip = () => run("generate", "design.json", "--out", "new/server.zip");
    toZip();
    design(described);
    expect(toZip().status).toBe(0);
    const bytes = fs.readFileSync(at("new/server.zip"));
    expect(bytes.equals(await zipProject(compile(described)))).toBe(true);

    const zip = (await JSZip.loadAsync(bytes)).file("orders-mcp-server/README.md", "mine");
    for (const other of [await zip.generateAsync({ type: "uint8array" }), "no archive"]) {
      fs.writeFileSync(at("new/server.zip"), other);
      expectRefusal(toZip, "Choose another name");
    }
  });
});

test("the command turns on Node's compile cache, where there is one", () => {
  const offer = `import m from "node:module"; m.enableCompileCache = () => console.log("cached");`;
  const { stdout } = cli.run(cwd, ["--version"], ["--import", `data:text/javascript,${offer}`]);
  expect(stdout).toMatch(/^cached\n\d/);
});

test("the bundle comes with the licences of the packages in it", () => {
  const text = fs.readFileSync(join(cli.home, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["@babel/parser", "commander", "prettier", "zod"])
    expect(text).toMatch(new RegExp(`===== ${name} =====[^=]+Permission is hereby granted`));
});

test("generate says when there are too many tools, unless they are searched", () => {
  const many = changed(exampleProject, (p) => {
    const [first] = p.tools;
    p.tools = Array.from({ length: 41 }, (_, n) => ({ ...first, id: `${n}`, name: `orders_${n}` }));
  });
  design(many);
  expect(generate("--dry-run").stderr).toMatch(/^warning: The server lists 41 tools.*--search/);
  expect(generate("--dry-run", "--search").stderr).toMatch(/^\d+ warnings; the check command/);
});

describe("check", () => {
  test("names each problem's place, and fails only on an error", () => {
    design(changed(exampleProject, (p) => (p.tools[0].description = "")));
    expect(run("check", "design.json")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('warning: tools[0] ("orders_lookup").description: '),
    });
    design(broken);
    const { status, stdout } = run("check", "design.json", "--json");
    expect(status).toBe(1);
    expect(JSON.parse(stdout).problems).toEqual(compile(broken).problems);
  });

  test("gives JSON for a damaged file too", () => {
    fs.writeFileSync(at("design.json"), "{\n,");
    const { ok, problems } = JSON.parse(run("check", "design.json", "--json").stdout);
    expect([ok, problems[0].message]).toEqual([false, expect.stringContaining("line 2")]);
  });
});

test.each([
  [["check", "missing.json"], "missing.json: no such file or directory."],
  [["check", "."], "is a folder"],
  [["generate", "design.json"], "--out"],
  [["generate", "design.json", "--out", "design.json"], "is a file"],
  [["generate", "design.json", "--out", "x", "--target", "sdk-3"], "sdk-2, sdk-1"],
  [["generat"], "Did you mean generate?"],
  [["serve", "--port", "http"], "whole number"],
  [["serve"], "not built"],
])("%j fails with one line", (args, message) => {
  const { status, stderr } = run(...args);
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
});
