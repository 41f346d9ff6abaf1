import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "./compile.ts";
import { sdkTargets } from "./project/choices.ts";
import { emptyProject } from "./project/starters/empty.ts";
import { exampleProject } from "./project/starters/example.ts";
import { readProject } from "./project/load/load.ts";
import type { Project } from "./project/types.ts";
import type { Schema } from "./schema/types.ts";
import { readModule } from "./source/module.ts";
import { awkwardProject } from "./testing/projects/awkward-project.ts";
import { codeTool, fields } from "./testing/projects/items.ts";

const textsOf = (project: Project) =>
  Object.fromEntries(compile(project).files.map((file) => [file.path, file.text()]));

const withTool = (change: object): Project => ({
  ...exampleProject,
  tools: exampleProject.tools.map((tool, index) => (index === 0 ? { ...tool, ...change } : tool)),
});

test("the example's own files", async () => {
  const own = Object.entries(textsOf(exampleProject)).filter(([path]) =>
    /^src\/(tools|resources|prompts|server)|^package\.json/.test(path),
  );
  await expect(own.map(([path, text]) => `=== ${path}\n${text}`).join("\n")).toMatchFileSnapshot(
    "__snapshots__/example.txt",
  );
});

test("any project gives well-formed files at safe, distinct paths, and the same again once saved and opened", () => {
  fc.assert(
    fc.property(awkwardProject(4), (project) => {
      const paths = compile(project).files.map(({ path }) => path.toLowerCase());
      expect(new Set(paths).size).toBe(paths.length);
      for (const path of [...paths, compile(project).folder]) {
        expect(path).toMatch(/^[\w.-]+(\/[\w.-]+)*$/);
        expect(path).not.toMatch(/(^|\/)(\.\.|con\b(?!-))|\.d\.ts$/);
      }
      const texts = textsOf(project);
      const emitted = Object.entries(texts).filter(
        ([path]) => path.endsWith(".ts") && !path.includes("/runtime/"),
      );
      expect(emitted.filter(([, text]) => readModule(text).syntaxError)).toEqual([]);
      expect(
        texts[".env.example"]?.split("\n").filter((line) => !/^(#.*|\w+=|)$/.test(line)),
      ).toEqual([]);

      const reopened = readProject(texts["mcp-project.json"] ?? "");
      expect(reopened.ok && textsOf(reopened.value)).toEqual(texts);
    }),
    { seed: 20, numRuns: 100 },
  );
});

test("an edit reuses the files of every other registration", () => {
  const fileOf = (project: Project, path: string) =>
    compile(project).files.find((file) => file.path === path);
  const edited = withTool({ description: "Changed." });
  const refund = "src/tools/orders_refund.ts";
  expect(fileOf(exampleProject, refund)).toBe(fileOf(edited, refund));
  expect(fileOf(edited, "src/tools/orders_lookup.ts")?.text()).toContain('"Changed."');
});

test("an edit to a named schema reuses what does not reach it, and gives what a fresh compile does", () => {
  const ref = (schemaId: string): Schema => ({ type: "ref", schemaId });
  const tools = ["a", "b", "c"].map((id) =>
    codeTool(`use_${id}`, "", {
      input: fields({ one: ref(id) }),
      output: fields({ two: ref(id) }),
    }),
  );
  const base: Project = { ...emptyProject(), tools };
  const shapes: Schema[] = [
    { type: "string" },
    { type: "enum", values: [] },
    ...["a", "b", "c"].flatMap((id) => [ref(id), fields({ "next?": ref(id) })]),
  ];
  const change = fc.record({
    id: fc.constantFrom("a", "b", "c"),
    name: fc.constantFrom("Order", "order", "Line"),
    schema: fc.constantFrom(undefined, ...shapes),
  });
  const outcome = (project: Project) => {
    const { problems, listingCost } = compile(project);
    return { problems, listingCost, texts: textsOf(project) };
  };
  fc.assert(
    fc.property(fc.array(change, { minLength: 8, maxLength: 12 }), (changes) => {
      let project = base;
      for (const { id, name, schema } of changes) {
        const others = project.schemas.filter((named) => named.id !== id);
        project = { ...project, schemas: schema ? [{ id, name, schema }, ...others] : others };
        expect(outcome(project)).toEqual(outcome(structuredClone(project)));
      }
    }),
    { seed: 9, numRuns: 15 },
  );

  const [a, b] = ["a", "b"].map((id) => ({ id, name: id, schema: shapes[0] }));
  const fileOfA = (schemas) =>
    compile({ ...base, schemas }).files.find(({ path }) => path === "src/tools/use_a.ts");
  const before = fileOfA([a, b]);
  expect(before?.text()).toContain("aSchema");
  expect(fileOfA([a, { ...b, name: "Other" }])).toBe(before);
});

test("a rename moves the handler and rewrites only its type import", () => {
  const handler = textsOf(withTool({ name: "orders_find" }))["src/handlers/tools/orders_find.ts"];
  expect(handler).toBe(
    exampleProject.tools[0]?.code?.replace("tools/orders_lookup.js", "tools/orders_find.js"),
  );
});

test("a registration with an error is left out, named in the README, and still editable", () => {
  const project = withTool({ code: "export default (" });
  const texts = textsOf(project);
  expect(compile(project).leftOut).toMatchObject([{ list: "tools", name: "orders_lookup" }]);
  expect(Object.keys(texts).filter((path) => path.includes("orders_lookup"))).toEqual([]);
  expect(texts["README.md"]).toMatch(/## Left out[^#]*`orders_lookup`/);
  expect(compile(project).handlerOf("lookup")?.text).toBe("export default (");
});

test("a secret's default reaches no file", () => {
  const setting = {
    id: "key",
    name: "KEY",
    description: "",
    required: true,
    secret: true,
    default: "hunter2",
  };
  expect(JSON.stringify(textsOf({ ...exampleProject, settings: [setting] }))).not.toContain(
    "hunter2",
  );
});

describe.each(sdkTargets)("on %s", (target) => {
  const project = { ...emptyProject(), server: { ...emptyProject().server, target } };

  test("a stdio server has no HTTP code or packages", () => {
    const texts = textsOf(project);
    expect(Object.keys(texts).filter((path) => /http|endpoint|resource|prompt/.test(path))).toEqual(
      [],
    );
    expect(Object.keys(JSON.parse(texts["package.json"] ?? "").dependencies)).toHaveLength(2);
    expect(texts["package-lock.json"]).not.toMatch(
      /"resolved"|"node_modules\/@modelcontextprotocol\/node"/,
    );
  });

  test("extra dependencies are installed with npm install", () => {
    const texts = textsOf({
      ...project,
      dependencies: [{ id: "d", name: "ms", version: "^2.1.3" }],
    });
    expect(JSON.parse(texts["package.json"] ?? "").dependencies.ms).toBe("^2.1.3");
    expect(texts["README.md"]).toContain("npm install\n");
  });
});
