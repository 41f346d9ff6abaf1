import { beforeEach, describe, expect, test } from "vitest";
import { compile } from "../compile.ts";
import { exampleProject } from "../project/starters/example.ts";
import { saveProject } from "../project/format/save.ts";
import { changed, unwrittenTool } from "../testing/projects/designs.ts";
import { append, freshFolder, regenerate, replace } from "../testing/memory-folder.ts";
import { holdsAnotherServer, readRecord } from "./ownership.ts";
import { reconcile } from "./reconcile.ts";

const handler = (name) => `src/handlers/tools/${name}.ts`;
const definition = (name) => `src/tools/${name}.ts`;
const LOOKUP = "orders_lookup";
const REFUND = "orders_refund";

const example = changed(exampleProject, (p) => p.tools.push(unwrittenTool("stub", "orders_note")));
const described = (text) => changed(example, (p) => (p.tools[0].description = text));
const renamed = (...names) =>
  changed(example, (p) => names.forEach((name, index) => name && (p.tools[index].name = name)));
const pathsWith = ({ changes }, action) =>
  changes.filter((change) => change.action === action).map(({ path }) => path);

let folder;
beforeEach(() => {
  folder = freshFolder(example);
});

test("an empty folder gets exactly the compiled files", () => {
  const empty = new Map();
  regenerate(empty, example);
  expect(empty).toEqual(folder);
});

test("line endings and a byte-order mark are no edit", () => {
  for (const [path, text] of folder) folder.set(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  expect(regenerate(folder, example)).toEqual({
    changes: [],
    writes: new Map(),
    removals: new Set(),
  });
  const plan = regenerate(folder, described("New."));
  expect(pathsWith(plan, "update")).toContain(definition(LOOKUP));
  expect(pathsWith(plan, "conflict")).toEqual([]);
});

describe("a line that both sides changed", () => {
  const path = definition(LOOKUP);
  beforeEach(() => {
    replace(folder, path, 'orders_refund.",', 'orders_refund.", // mine');
    regenerate(folder, described("Second."));
  });

  test("stays a conflict until its .new file is gone", () => {
    expect(folder.get(path)).toContain("// mine");
    expect(folder.get(`${path}.new`)).toBe(freshFolder(described("Second.")).get(path));
    expect(pathsWith(regenerate(folder, described("Second.")), "conflict")).toEqual([path]);
    folder.delete(`${path}.new`);
    expect(regenerate(folder, described("Second.")).changes).toEqual([
      { action: "keep", path, note: "edited" },
    ]);
  });

  test("has its .new file replaced, unless that was edited too", () => {
    regenerate(folder, described("Third."));
    expect(folder.get(`${path}.new`)).toContain("Third.");
    append(folder, `${path}.new`, "// half merged");
    regenerate(folder, described("Fourth."));
    expect(folder.get(`${path}.new`)).toContain("// half merged");
    expect(folder.get(`${path}.2.new`)).toContain("Fourth.");
  });

  test("is the generator's again once the .new text is copied over it", () => {
    folder.set(path, folder.get(`${path}.new`));
    regenerate(folder, described("Third."));
    expect(folder).toEqual(freshFolder(described("Third.")));
  });
});

describe("renaming a tool", () => {
  test.each([
    [LOOKUP, renamed("orders_find")],
    ["orders_note", renamed("", "", "orders_find")],
  ])("moves the edited handler of %s, and changes only its type import", (name, project) => {
    append(folder, handler(name), `// mine, about tools/${name}.js`);
    const expected = folder.get(handler(name)).replace(`/${name}.js"`, '/orders_find.js"');
    expect(pathsWith(regenerate(folder, project), "conflict")).toEqual([]);
    expect(folder).toEqual(freshFolder(project).set(handler("orders_find"), expected));
  });

  test("lets two tools swap names", () => {
    append(folder, handler(LOOKUP), "// was lookup");
    append(folder, handler(REFUND), "// was refund");
    expect(pathsWith(regenerate(folder, renamed(REFUND, LOOKUP)), "conflict")).toEqual([]);
    expect(folder.get(handler(REFUND))).toMatch(/tools\/orders_refund\.js[^]*was lookup/);
    expect(folder.get(handler(LOOKUP))).toMatch(/tools\/orders_lookup\.js[^]*was refund/);
  });

  test("leaves the owner's own file of that name alone", () => {
    append(folder, handler(LOOKUP), "// handler");
    folder.set(handler("orders_find"), "// helper\n");
    regenerate(folder, renamed("orders_find"));
    expect(folder.get(handler("orders_find"))).toBe("// helper\n");
    expect(folder.get(`${handler("orders_find")}.new`)).toContain("// handler");
  });

  test("works on a disk that ignores letter case", () => {
    const before = freshFolder(renamed("orders_Lookup"));
    const from = [...before.keys()].find((path) => /handlers.*lookup/i.test(path));
    append(before, from, "// mine");
    const lower = new Map([...before].map(([path, text]) => [path.toLowerCase(), text]));
    const disk = { get: (path) => lower.get(path.toLowerCase()) };
    const plan = reconcile(compile(example), readRecord(disk).value, disk);
    expect(pathsWith(plan, "conflict")).toEqual([]);
    for (const path of plan.removals) lower.delete(path.toLowerCase());
    for (const [path, text] of plan.writes) lower.set(path.toLowerCase(), text);
    expect(lower.get(handler(LOOKUP))).toContain("// mine");
  });
});

test("a filled-in handler is no conflict when its schema changes", () => {
  append(folder, handler("orders_note"), "// mine");
  const project = changed(example, (p) => delete p.tools[2].output);
  expect(pathsWith(regenerate(folder, project), "keep")).toEqual([handler("orders_note")]);
});

test("deleting tools removes only their untouched files", () => {
  append(folder, handler(LOOKUP), "// mine");
  const mine = folder.get(handler(LOOKUP));
  const project = changed(example, (p) => p.tools.splice(0, 2));
  regenerate(folder, project);
  // Under its own name, its type import would fail the project's typecheck.
  const aside = `${handler(LOOKUP)}.old`;
  expect(folder.get(aside)).toBe(mine);
  expect(new Set(folder.keys())).toEqual(new Set(freshFolder(project).keys()).add(aside));
  regenerate(folder, example);
  expect([folder.get(handler(LOOKUP)), folder.has(aside)]).toEqual([mine, false]);
});

test.each([
  ["a broken name", renamed(" ")],
  ["a name that another tool took", renamed(REFUND)],
])("a tool that is left out for %s loses nothing", (_, broken) => {
  append(folder, handler(LOOKUP), "// lookup");
  append(folder, handler(REFUND), "// refund");
  const before = new Map(folder);
  expect(compile(broken).leftOut).not.toEqual([]);
  expect(pathsWith(regenerate(folder, broken), "remove")).toEqual([]);
  regenerate(folder, example);
  expect(folder).toEqual(before);
});

test.each([
  ["sdk-1", "sdk-2"],
  ["sdk-2", "askr"],
  ["askr", "sdk-2"],
])("changing target from %s to %s keeps every handler as it is", (from, to) => {
  const on = (target) => changed(example, (p) => (p.server.target = target));
  folder = freshFolder(on(from));
  append(folder, handler(LOOKUP), "// mine");
  const mine = folder.get(handler(LOOKUP));
  const { writes } = regenerate(folder, on(to));
  expect([...writes.keys()].filter((path) => path.includes("handlers/"))).toEqual([]);
  expect(folder).toEqual(freshFolder(on(to)).set(handler(LOOKUP), mine));
});

test.each(["sdk-1", "sdk-2"])(
  "a tool of %s that Askr leaves out steps aside, and returns",
  (sdk) => {
    const on = (target) =>
      changed(example, (p) => {
        p.server.target = target;
        p.tools[1].confirm = true;
      });
    const code = (files) => new Map([...files].filter(([path]) => path.endsWith(".ts")));
    folder = freshFolder(on(sdk));
    append(folder, handler(REFUND), "// mine");
    const before = new Map(folder);
    regenerate(folder, on("askr"));
    expect(code(folder)).toEqual(code(freshFolder(on("askr"))));
    expect(folder.get(`${handler(REFUND)}.old`)).toBe(before.get(handler(REFUND)));
    expect(regenerate(folder, on("askr")).writes.size).toBe(0);
    regenerate(folder, on(sdk));
    expect(folder).toEqual(before);
  },
);

describe("mcp-project.json", () => {
  const path = "mcp-project.json";
  const byHand = JSON.stringify(JSON.parse(saveProject(described("By hand."))), null, 4);

  test("keeps its layout when it is the design", () => {
    folder.set(path, byHand);
    regenerate(folder, described("By hand."), byHand);
    expect(folder).toEqual(freshFolder(described("By hand.")).set(path, byHand));
  });

  test("is replaced by a design that was made from it", () => {
    folder.set(path, byHand);
    const project = changed(described("By hand."), (p) => (p.server.target = "sdk-1"));
    regenerate(folder, project, byHand);
    expect(folder).toEqual(freshFolder(project));
  });

  test("is a conflict when it has edits that the design lacks", () => {
    folder.set(path, byHand);
    expect(pathsWith(regenerate(folder, described("Elsewhere.")), "conflict")).toEqual([path]);
    expect(folder.get(path)).toBe(byHand);
  });

  test("tells a renamed server from another one", () => {
    const sameTools = changed(example, (p) => (p.server.name = "shop-mcp-server"));
    expect(holdsAnotherServer(sameTools, folder)).toBe(false);
    const other = { ...sameTools, tools: [], resources: [], prompts: [] };
    expect(holdsAnotherServer(other, folder)).toBe(true);
  });
});
