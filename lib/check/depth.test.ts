import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import * as make from "../edit/items.ts";
import { applyEdits } from "../edit/paths.ts";
import { exampleProject } from "../project/starters/example.ts";
import { apiProject } from "../testing/projects/api-project.ts";
import { edited } from "../testing/edited.ts";
import { check } from "./check.ts";
import { fixAll } from "./fix-all.ts";
import type { Problem } from "./problem.ts";

type Edit = (project: any) => unknown;

const example = (...edits: Edit[]) =>
  edited(exampleProject, (draft) => edits.forEach((edit) => void edit(draft)));
// The tools that these tests add have no handlers, which is not their subject.
const problemsOf = (project) => check(project).filter(({ code }) => code !== "unwritten-handler");
const codes = (...edits: Edit[]) => problemsOf(example(...edits)).map(({ code }) => code);

const input =
  (schema: object, name?: string): Edit =>
  ({ tools: [{ input }] }) => {
    const id = `extra${input.fields.length}`;
    input.fields.push({ id, name: name ?? id, schema: structuredClone(schema) });
  };
const tool =
  (change: object): Edit =>
  ({ tools }) =>
    Object.assign(tools[0], structuredClone(change));
const another =
  (name: string): Edit =>
  (project) => {
    const description = `Does whatever a tool with the name ${name} may do.`;
    project.tools.push({ ...make.newTool(project), id: name, name, description });
  };
const saying =
  (sentence: string): Edit =>
  ({ tools }) =>
    (tools[0].description += ` ${sentence}`);
const templates =
  (...uris: string[]): Edit =>
  ({ resources }) => {
    for (const uri of uris) {
      const name = `r${resources.length}`;
      resources.push({ ...exampleProject.resources[0], id: name, name, uri });
    }
  };
const sending =
  (method: string, readOnly: boolean, destructive = false): Edit =>
  (project) => {
    const { apis, settings } = structuredClone(apiProject);
    const id = `${method}${project.tools.length}`.toLowerCase();
    if (project.apis.length === 0) Object.assign(project, { apis, settings });
    project.tools.push({
      ...make.newTool(exampleProject),
      id,
      name: `orders_${id}`,
      description: `Sends the request that is known as ${id} to the shop's API.`,
      annotations: { readOnly, destructive, idempotent: false, openWorld: true },
      behaviour: "http",
      request: { apiId: apis[0]?.id, method, path: "/items", parameters: [] },
    });
  };

// Joined here, so that no scanner takes this file for a leak.
const RANDOM = "q7Rk2mZ9vB4xT8nW3cY6hJ5d";
const KEY = ["ghp", RANDOM].join("_");

const faults: [code: string, edit: Edit][] = [
  ["tool-name-length", another(`orders_${"a".repeat(34)}`)],
  ["tool-name-characters", another("orders.lookup")],
  ["tool-name-case", another("ordersRefund")],
  ["description-length", saying("Long. ".repeat(200))],
  ["input-key", input({ type: "string" }, "page[size]")],
  ["pattern-unlisted", input({ type: "string", pattern: "^(?!x)" })],
  ["root-rule-unlisted", (p) => (p.tools[0].input.also = { not: { required: ["a"] } })],
  ["minimum-above-maximum", input({ type: "number", minimum: 2, exclusiveMaximum: 1 })],
  ["minimum-above-maximum", input({ type: "string", minLength: 2, maxLength: 1 })],
  ["empty-range", input({ type: "integer", exclusiveMinimum: 1, exclusiveMaximum: 2 })],
  ["empty-range", input({ type: "number", minimum: 6, maximum: 9, multipleOf: 5 })],
  ["invalid-limit", input({ type: "number", multipleOf: 0 })],
  ["invalid-limit", input({ type: "string", minLength: -1 })],
  ["repeated-value", input({ type: "enum", values: ["a", "a"] })],
  ["default-invalid", input({ type: "integer", maximum: 1, default: 2 })],
  ["default-invalid", input({ type: "string", format: "date", statedDefault: "today" })],
  ["discriminator", input({ type: "union", discriminator: "kind", options: [{ type: "any" }] })],
  ["invalid-json-schema", input({ type: "raw", jsonSchema: { not: { type: "text" } } })],
  ["invalid-json-schema", input({ type: "raw", jsonSchema: { $ref: "#/$defs/gone" } })],
  ["reply-not-json", tool({ behaviour: "fixed", reply: "shipped" })],
  ["reply-mismatch", tool({ behaviour: "fixed", reply: '{ "status": "lost" }' })],
  ["reply-length", tool({ behaviour: "fixed", reply: "a".repeat(40_001) })],
  ["template-hidden", templates("hide://{+path}", "hide://logs/{day}")],
  ["template-hidden", templates("query://{id}", "query://{id}{?full}")],
  ["templates-overlap", templates("cross://{team}/home", "cross://shop/{page}")],
  ["uri-spelling", templates("https://Example.test")],
  ["request-not-read-only", sending("DELETE", true)],
  ["delete-not-destructive", sending("DELETE", false)],
  ["get-not-read-only", sending("GET", false)],
  ["unknown-tool", saying("To refund, use refund_orders.")],
  ["unknown-tool", saying("The `track_parcel` tool tells more.")],
  ["unknown-tool", (p) => (p.server.instructions = "Call orders_search first.")],
  ["similar-description", (p) => (p.tools[1].description = p.tools[0].description.toUpperCase())],
  [
    "similar-description",
    (p) => (p.tools[1].description = p.tools[0].description.replace("Find", "Get")),
  ],
  [
    "no-messages",
    (p) => Object.assign(p.prompts[0], { arguments: [], messages: [make.newMessage([])] }),
  ],
  ["secret-text", saying(KEY)],
  ["secret-text", (p) => (p.modules[0].code += `const apiKey = "${RANDOM}";\n`)],
  ["secret-text", (p) => (p.resources[0].text = `postgres://shop:${RANDOM}@db.test/orders`)],
  ["secret-text", input({ type: "string", default: `Bearer ${RANDOM}` })],
  ["secret-text", (p) => p.settings.push({ ...make.newSetting(p.settings), default: KEY })],
  [
    "recursive-input",
    (p) => {
      const schema = { type: "array", items: { type: "ref", schemaId: "list" } };
      p.schemas = [{ id: "list", name: "List", schema }];
      input(schema)(p);
    },
  ],
];

test.each(faults)("%s is reported, and nothing else (%#)", (code, edit) => {
  expect(codes(edit)).toEqual([code]);
});

test.each<Edit>([
  input({ type: "number", minimum: 1, maximum: 1 }),
  input({ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 0.5 }),
  input({ type: "number", minimum: 0.25, maximum: 0.35, multipleOf: 0.1 }),
  templates("docs://logs/{day}", "docs://{+path}"),
  templates("docs://{id}/a", "docs://{id}/b", "docs://{id}"),
  saying("Use next_cursor for more, or see https://shop.test/orders_help and use orders_v2.json."),
  (p) =>
    [input({ type: "string" }, "orders_page"), saying("Use orders_page.")].map((edit) => edit(p)),
  saying(`Send Bearer YOUR_TOKEN_GOES_HERE_1234, with page_token=${RANDOM}.`),
  (p) => (p.modules[0].code += 'const token = process.env.SHOP_TOKEN_V2 ?? "";'),
  (p) => p.tools.push(make.newTool(p)) && p.tools.push(make.newTool(p)),
  (p) => p.resources.push(make.newResource(p)) && p.resources.push(make.newResource(p)),
  (p) => p.prompts.push(make.newPrompt(p)),
  (p) => p.prompts[0].arguments.push(make.newArgument(p.prompts[0].arguments)),
  (p) => p.prompts[0].messages.push(make.newMessage(p.prompts[0].messages)),
  (p) => p.modules.push(make.newModule(p)),
  (p) => p.settings.push(make.newSetting(p.settings)),
  (p) => p.dependencies.push(make.newDependency()),
  (p) => p.tools[0].input.fields.push(make.newField(p.tools[0].input.fields)),
])("what is sound, or freshly added, raises no noise (%#)", (edit) => {
  expect(codes(edit)).toEqual([]);
});

test("a blank message is not sent", () => {
  const texts = (edit: Edit) =>
    compile(example(edit))
      .files.filter(({ path }) => path.startsWith("src/prompts/"))
      .map((file) => file.text());
  expect(texts((p) => p.prompts[0].messages.unshift(make.newMessage([])))).toEqual(texts(() => {}));
});

test("a blank dependency is not installed", () => {
  const { files } = compile(example((p) => p.dependencies.push(make.newDependency())));
  const manifest = (list: typeof files) => list.find(({ path }) => path === "package.json")?.text();
  expect(manifest(files)).toBe(manifest(compile(exampleProject).files));
});

test.each([{ title: "Track" }, { name: "orders_track" }, { behaviour: "fixed" }])(
  "a tool that is begun with %j needs a description",
  (change) => {
    expect(codes((p) => p.tools.push({ ...make.newTool(p), ...change }))).toEqual([
      "no-description",
    ]);
  },
);

test("no message repeats a secret", () => {
  const problems = check(example(saying(KEY), templates(`https://Example.test/?token=${RANDOM}`)));
  expect(problems.map(({ code }) => code)).toEqual(["secret-text", "secret-text", "uri-spelling"]);
  expect(problems.map(({ message }) => message).join()).not.toContain(RANDOM);
});

test("a warning that many items share is shown for the first and the last", () => {
  const problems = problemsOf(
    example((p) => {
      for (let n = 0; n < 30; n++) p.tools.push({ ...make.newTool(p), name: `orders_${n}` });
    }),
  );
  expect(problems.map(({ path }) => path[1])).toEqual([2, 31]);
  expect(problems[0]?.message).toContain("The same goes for 29 more.");
});

const placeOf = ({ code, path }: Problem) => `${code} at ${path.join(".")}`;
const errorsIn = (problems: Problem[]) =>
  problems.filter(({ severity }) => severity === "error").map(({ code }) => code);

test("a fix removes its problem and adds no error, and fix all leaves no certain fix", () => {
  const fixed = new Set<string>();
  const projects = fc.shuffledSubarray(faults, { maxLength: 6 });
  fc.assert(
    fc.property(projects, (chosen) => {
      const project = example(...chosen.map(([, edit]) => edit));
      const before = check(project);
      const count = (list: Problem[], problem: Problem) =>
        list.filter((other) => placeOf(other) === placeOf(problem)).length;
      for (const problem of before) {
        if (!problem.fix) continue;
        fixed.add(problem.code);
        const after = check(applyEdits(project, problem.fix.edits));
        expect(count(after, problem)).toBeLessThan(count(before, problem));
        expect(errorsIn(before)).toEqual(expect.arrayContaining(errorsIn(after)));
        expect(errorsIn(after).length).toBeLessThanOrEqual(errorsIn(before).length);
      }
      const after = check(fixAll(project, check));
      expect(after.filter(({ fix }) => fix?.certain)).toEqual([]);
      expect(errorsIn(before)).toEqual(expect.arrayContaining(errorsIn(after)));
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(fixed.size).toBeGreaterThan(14);
});
