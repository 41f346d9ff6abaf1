import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { exampleProject } from "../project/example.ts";
import { changed, unwrittenTool } from "../testing/designs.ts";
import { append, freshFolder, regenerate } from "../testing/memory-folder.ts";

// Few names, so that tools collide, swap and come back. The blank one is an error.
const names = ["orders_lookup", "orders_refund", "orders_a", "orders_A", "orders_b", " "];
const pick = (list, n) => list[n % list.length];

const designChanges = {
  add: (p, n, serial) => p.tools.push(unwrittenTool(`tool${serial}`, pick(names, n))),
  remove: (p, n) => p.tools.splice(n % p.tools.length, 1),
  rename: (p, n) => Object.assign(pick(p.tools, n) ?? {}, { name: pick(names, n >> 4) }),
  swap: ({ tools: [a, b] }) => b && ([a.name, b.name] = [b.name, a.name]),
  describe: (p, n) => Object.assign(pick(p.tools, n) ?? {}, { description: `Does ${n}.` }),
  recode: (p, n) =>
    Object.assign(pick(p.tools, n) ?? {}, { code: `export default () => ({ n: ${n} });\n` }),
  fix: (p, n) =>
    Object.assign(pick(p.tools, n) ?? {}, {
      behaviour: pick(["fixed", "code"], n >> 4),
      reply: '{"status":"pending"}',
    }),
  renameResource: (p, n) => (p.resources[1].name = `order-${n % 3}`),
  retarget: (p, n) => (p.server.target = pick(["sdk-1", "sdk-2"], n)),
  transport: (p, n) => (p.server.transport = pick(["stdio", "http", "both"], n)),
};

const editable = (folder, pattern) =>
  [...folder.keys()].filter((path) => pattern.test(path) && !/^(\.mcp|package).*json$/.test(path));

const handEdits = {
  anyFile: (folder, n, line) => append(folder, pick(editable(folder, /./), n), line),
  toolFile: (folder, n, line) =>
    append(folder, pick(editable(folder, /tools\/|handlers\/|\.(new|old)$/), n), line),
  ownFile: (folder, n, line) => {
    const path = `src/handlers/tools/${pick(names, n).trim()}.ts`;
    folder.set(path, `${folder.get(path) ?? ""}${line}\n`);
  },
  script: (folder, n, line) => {
    const manifest = JSON.parse(folder.get("package.json"));
    manifest.scripts[line] = "node mine.js";
    folder.set("package.json", JSON.stringify(manifest, null, 2));
  },
};

const steps = (...kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(10_000)), { minLength: 10, maxLength: 40 });

function expectSafeRegeneration(folder, project, written) {
  const first = regenerate(folder, project);
  const everything = [...folder.values()].join("\n");
  expect(written.filter((line) => !everything.includes(line))).toEqual([]);
  expect(compile(project).files.filter(({ path }) => !folder.has(path))).toEqual([]);

  const second = regenerate(folder, project);
  expect([...second.writes.keys(), ...second.removals]).toEqual([]);
  const conflicts = ({ changes }) =>
    changes.filter(({ action }) => action === "conflict").map(({ path }) => path);
  expect(conflicts(first)).toEqual(expect.arrayContaining(conflicts(second)));
}

test("no hand-written line is ever lost, and a second run changes nothing", () => {
  expect.hasAssertions();
  const kinds = [...Object.keys({ ...designChanges, ...handEdits }), "toolFile", "rename"];
  fc.assert(
    fc.property(steps(...kinds, ...Array(6).fill("generate")), (history) => {
      let project = exampleProject;
      const folder = freshFolder(project);
      const written = [];
      for (const [serial, [kind, n]] of [...history, ["generate"]].entries()) {
        if (kind in designChanges) {
          project = changed(project, (copy) => designChanges[kind](copy, n, serial));
        } else if (kind in handEdits) {
          written.push(`// by hand ${serial};`);
          handEdits[kind](folder, n, written.at(-1));
        } else {
          expectSafeRegeneration(folder, project, written);
        }
      }
    }),
    { seed: 7, numRuns: 100 },
  );
});

test("a folder that nobody edits ends as a fresh one would be", () => {
  fc.assert(
    fc.property(steps(...Object.keys(designChanges)), (history) => {
      let project = exampleProject;
      const folder = freshFolder(project);
      for (const [serial, [kind, n]] of history.entries()) {
        project = changed(project, (copy) => designChanges[kind](copy, n, serial));
        regenerate(folder, project);
      }
      regenerate(folder, exampleProject);
      expect(folder).toEqual(freshFolder(exampleProject));
    }),
    { seed: 7, numRuns: 25 },
  );
});
