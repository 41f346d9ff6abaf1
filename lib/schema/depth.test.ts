import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { limits } from "../limits.ts";
import { emptyProject } from "../project/starters/empty.ts";
import { connect, textOf } from "../testing/connect.ts";
import { importAll, jsonBody, openApi } from "../testing/imports.ts";
import { codeTool, fields } from "../testing/projects/items.ts";
import { buildProject } from "../testing/workspace.ts";

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

/** Each named schema refers to three others, with the notes that make Zod's way through it longest. */
function web(count, prefix) {
  const ref = (index) => ({ type: "ref", schemaId: `${prefix}${index % count}` });
  return numbers(count).map((index) => ({
    id: `${prefix}${index}`,
    name: `${prefix}${index}`,
    schema: fields({
      "next?": { ...ref(index + 1), nullable: true, description: "The next." },
      "left?": ref(index * 7 + 3),
      "right?": ref(index * 13 + 5),
    }),
  }));
}

const toolOver = (name, schemaId) =>
  codeTool(name, 'return "ran";', { input: fields({ "first?": { type: "ref", schemaId } }) });

test("a tool at the limit is listed and runs, and one past it is left out by name", async () => {
  const most = limits.referenceLevels / 2 - 1;
  const project = {
    ...emptyProject("deep"),
    schemas: [...web(most, "Near"), ...web(most + 1, "Past")],
    tools: [toolOver("near", "Near0"), toolOver("past", "Past0")],
  };
  expect(compile(project).leftOut).toMatchObject([{ name: "past" }]);
  await using built = await buildProject(project);
  await using running = await connect(built.dir);
  expect((await running.client.listTools()).tools).toMatchObject([{ name: "near" }]);
  const call = { name: "near", arguments: { first: { next: {} } } };
  expect(textOf(await running.client.callTool(call))).toBe("ran");
});

function imported(schemaAt) {
  const ref = (index) => ({ $ref: `#/components/schemas/S${index}` });
  const chain = numbers(3_000).map((index) => [`S${index}`, schemaAt(ref(index + 1))]);
  const schemas = { ...Object.fromEntries(chain), S3000: { type: "object" } };
  const content = { "application/json": { schema: { properties: { first: ref(0) } } } };
  const paths = {
    "/sent": { post: jsonBody(content["application/json"].schema) },
    "/got": { get: { responses: { 200: { content } } } },
  };
  return importAll(openApi(paths, { components: { schemas } }), { outputSchemas: true });
}

test.each([
  ["fields", (next) => ({ type: "object", properties: { next } })],
  ["raw JSON Schema", (next) => ({ type: "object", properties: { next: { not: next } } })],
])("a chain of 3,000 through %s costs an import only what needs it", (_, schemaAt) => {
  const { project, notes } = imported(schemaAt);
  expect(project.tools.map(({ id }) => id)).toEqual(["GET /got"]);
  expect(notes).toContainEqual(expect.objectContaining({ kind: "skipped", where: "POST /sent" }));
  expect([project.schemas, compile(project).leftOut]).toEqual([[], []]);
});

test("a chain of 3,000 that only passes one schema on is imported", () => {
  const { project } = imported((next) => ({ anyOf: [next, { type: "null" }] }));
  expect([project.tools.length, compile(project).leftOut]).toEqual([2, []]);
});
