import fc from "fast-check";
import { expect, test } from "vitest";
import { check } from "../../check/check.ts";
import { saveProject } from "../../project/format/save.ts";
import { changed, unwrittenTool } from "../../testing/projects/designs.ts";
import { importAll, jsonBody, openApi } from "../../testing/imports.ts";
import { afterReimport, query } from "../../testing/reimports.ts";

const node = { $ref: "#/components/schemas/Node" };
const scalar = fc.record(
  {
    type: fc.constantFrom("string", "integer"),
    description: fc.constantFrom("One.", "Two."),
    maximum: fc.nat(2),
  },
  { requiredKeys: ["type"] },
);
const some = (keys, value) =>
  fc.record(Object.fromEntries(keys.map((key) => [key, value])), { requiredKeys: [] });
const operation = fc
  .tuple(
    some(["a", "b"], scalar),
    some(["b", "c"], fc.oneof(scalar, fc.constant(node))),
    fc.subarray([{ key: [] }, { token: [] }]),
    fc.constantFrom("Old", "New"),
  )
  .map(([asked, properties, security, summary]) => ({
    post: {
      summary,
      security,
      parameters: Object.entries(asked).map(([name, schema]) => query(name, schema as object)),
      ...jsonBody({ type: "object", properties }),
    },
  }));
const securitySchemes = {
  key: { type: "apiKey", in: "header", name: "K" },
  token: { type: "http", scheme: "bearer" },
};
const description = fc
  .tuple(some(["/p", "/q", "/r"], operation), operation, some(["x", "y"], scalar))
  .map(([paths, always, parts]) =>
    openApi(
      { "/always": always, ...paths },
      { components: { securitySchemes, schemas: { Node: { properties: { node, ...parts } } } } },
    ),
  );

const pick = (list, n) => list[n % list.length] ?? {};
const edits = {
  describe: (p, n, text) => (pick(p.tools, n).description += text),
  rename: (p, n, text) => (pick(p.tools, n).name += text),
  input: (p, n, text) => (pick(pick(p.tools, n).input?.fields ?? [], n >> 2).name += text),
  setting: (p, n, text) => (pick(p.settings, n).description += text),
  schema: (p, n, text) => (pick(pick(p.schemas, n).schema?.fields ?? [], n).name += text),
  byHand: (p, n, text) => p.tools.push(unwrittenTool(text, text)),
  ownCode: (p, n) => (pick(p.tools, n).behaviour = "code"),
  server: (p, n, text) => (p.server.name = `zoo${text}`),
  delete: (p, n) => p.tools.splice(n % 4, 1),
};
const round = fc.tuple(
  fc.array(fc.tuple(fc.constantFrom(...Object.keys(edits)), fc.nat(40)), { maxLength: 5 }),
  description,
);
const MINE = /_mine\d+_/g;
const written = (project) => new Set(saveProject({ ...project, imports: [] }).match(MINE));
const errorsIn = (project) => check(project).filter(({ severity }) => severity === "error");

test("no edit is lost, nothing breaks, and a second run changes nothing", () => {
  const property = fc.property(description, fc.array(round, { maxLength: 3 }), (start, rounds) => {
    let { project } = importAll(start);
    let serial = 0;
    for (const [steps, next] of rounds) {
      const edited = changed(project, (copy) => {
        for (const [kind, n] of steps) edits[kind](copy, n, `_mine${serial++}_`);
      });
      const had = new Set(edited.tools.map(({ id }) => id));
      const deleted = project.tools.filter(({ id }) => !had.has(id)).map(({ id }) => id);
      const [usual, mine, api] = [{}, { keepMine: ["all"] }, { takeApi: ["all"] }].map((sides) =>
        afterReimport(edited, next, sides),
      );
      project = usual.project;
      expect(written(mine.project)).toEqual(written(edited));
      // An edit that goes with what the API removed is quoted in the report.
      const told = new Set([
        ...written(project),
        ...(JSON.stringify(usual.revisions).match(MINE) ?? []),
      ]);
      expect([...written(edited)].filter((text) => !told.has(text))).toEqual([]);
      expect([mine, api].flatMap((result) => errorsIn(result.project))).toEqual([]);
      expect(project.tools.filter(({ id }) => deleted.includes(id))).toEqual([]);
      expect(errorsIn(project)).toEqual([]);
      expect(saveProject(afterReimport(project, next).project)).toBe(saveProject(project));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 70 });
});

test("a project that nobody edits ends as a fresh import would be", () => {
  const byId = ({ tools, schemas, settings, apis }) =>
    new Map([...tools, ...schemas, ...settings, ...apis].map((item) => [item.id, item]));
  const property = fc.property(description, description, (start, next) => {
    const first = importAll(start).project;
    expect(saveProject(afterReimport(first, start).project)).toBe(saveProject(first));
    const { project } = afterReimport(first, next);
    expect(byId(project)).toEqual(byId(importAll(next).project));
  });
  fc.assert(property, { seed: 7, numRuns: 50 });
});
