import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { exampleProject } from "../project/starters/example.ts";
import { saveProject } from "../project/format/save.ts";
import { changed, unwrittenTool } from "../testing/projects/designs.ts";
import { append, freshFolder, regenerate, updateInPage } from "../testing/memory-folder.ts";
import { hashDesign } from "./design/hash.ts";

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

function changeLine(folder, pattern, n, change) {
  const path = pick(editable(folder, pattern), n);
  const lines = folder.get(path).split("\n");
  const at = (n >> 3) % lines.length;
  folder.set(path, lines.with(at, change(lines[at])).join("\n"));
}

const handEdits = {
  newLine: (folder, n, line) =>
    changeLine(folder, /server\.ts|tools\//, n, (old) => `${line}\n${old}`),
  oldLine: (folder, n, line) =>
    changeLine(folder, /server\.ts|tools\/|README/, n, (old) => `${old} ${line}`),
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

test("no line is lost to an undo or a teammate, unless someone who has it deletes it", () => {
  expect.hasAssertions();
  const { add, remove, rename, swap, describe } = designChanges;
  const changes = { add, remove, rename, swap, describe };
  const kinds = [...Object.keys(changes), "recode", "undo", "forget", "handler", "handler"];
  fc.assert(
    fc.property(steps(...kinds, ...Array(5).fill("update")), (history) => {
      const first = changed(exampleProject, (p) => (p.server.version = "1.1.0"));
      const folder = freshFolder(first);
      // Each person's undo steps, with the designs that each is known to have grown from.
      const people = [0, 1].map(() => [{ project: first, ancestors: [hashDesign(first)] }]);
      let written = [];
      const unsent = [[], []];
      for (const [serial, [kind, n]] of [...history, ["update", 0]].entries()) {
        const [who, line] = [(n >> 8) % 2, `// by hand ${serial};`];
        const past = people[who];
        const { project, ancestors } = past.at(-1);
        const change = (edit) => past.push({ project: changed(project, edit), ancestors });
        if (kind in changes) {
          change((copy) => changes[kind](copy, n, serial));
          const [before, after] = [project, past.at(-1).project].map(saveProject);
          written = written.filter((old) => !before.includes(old) || after.includes(old));
        } else if (kind === "recode") {
          change(({ modules: [shared] }) => (shared.code = `${line}\n${shared.code}`));
          unsent[who].push(line);
        } else if (kind === "handler") {
          changeLine(folder, /handlers\/.*ts$/, n, (old) => `${old} ${line}`);
          written.push(line);
        } else if (kind === "undo") {
          if (past.length > 1) past.pop();
        } else if (kind === "forget") {
          people[who] = [{ project, ancestors: [] }];
        } else {
          written.push(
            ...unsent[who].splice(0).filter((own) => saveProject(project).includes(own)),
          );
          const { project: next, from } = updateInPage(folder, project, ancestors);
          past.push({ project: next, ancestors: [...ancestors, from, hashDesign(next)] });
        }
        const kept = [...folder].filter(([path]) => !/^mcp-project.*old$/.test(path)).join();
        expect(written.filter((old) => !kept.includes(old))).toEqual([]);
      }
    }),
    { seed: 7, numRuns: 60 },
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
