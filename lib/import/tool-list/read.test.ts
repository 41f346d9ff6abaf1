import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { readProject } from "../../project/load/load.ts";
import { saveProject } from "../../project/format/save.ts";
import { setAt } from "../../edit/paths.ts";
import { mergeImport } from "../merge.ts";
import { readImport } from "../read.ts";
import { selectOperations } from "../select.ts";
import type { ImportOptions } from "../types.ts";

function read(document: unknown) {
  const result = readImport({ text: JSON.stringify(document), path: "lists/weather-tools.json" });
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

function build(document: unknown, options?: ImportOptions) {
  const result = read(document).build(options);
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

const forecast = {
  name: "getForecast",
  description: "The weather.",
  inputSchema: {
    type: "object",
    properties: {
      "city name": { type: "string", default: "Oslo" },
      days: { type: "integer", default: 3 },
    },
    required: ["city name"],
  },
  annotations: { title: "Forecast", readOnlyHint: true },
};
const everything = {
  tools: [forecast],
  resources: [{ name: "stations", uri: "weather://stations", mimeType: "text/csv" }],
  resourceTemplates: [{ name: "station", uriTemplate: "weather://stations/{id}" }],
  prompts: [{ name: "pack", arguments: [{ name: "trip", required: true }] }],
};

test.each([
  ["a result", { tools: [forecast] }],
  ["a JSON-RPC message", { jsonrpc: "2.0", id: 1, result: { tools: [forecast] } }],
  ["a bare array", [forecast]],
  ["one tool", forecast],
  [
    "several pages",
    [{ result: { tools: [], nextCursor: "2" } }, { result: { tools: [forecast] } }],
  ],
  [
    "a dump from Python",
    [
      {
        ...forecast,
        inputSchema: undefined,
        input_schema: forecast.inputSchema,
        output_schema: null,
      },
    ],
  ],
])("%s keeps its names, inputs and required inputs", (_form, document) => {
  const { project, notes } = build(document);
  expect(notes).toEqual([]);
  expect(project.server.name).toBe("weather-mcp-server");
  expect(project.tools).toEqual([
    {
      id: "tool getForecast",
      name: "getForecast",
      title: "Forecast",
      description: "The weather.",
      annotations: { readOnly: true, destructive: false, idempotent: false, openWorld: true },
      input: {
        type: "object",
        fields: [
          { id: "city name", name: "city name", schema: { type: "string", statedDefault: "Oslo" } },
          { id: "days", name: "days", schema: { type: "integer", default: 3 } },
        ],
      },
      behaviour: "code",
    },
  ]);
});

test("a broken convention is a warning, and nothing is left out", () => {
  const { problems, leftOut } = compile(build(everything).project);
  expect(leftOut).toEqual([]);
  expect(problems.map(({ code }) => code)).toContain("tool-name-case");
});

test("filters choose among tools, resources and prompts", () => {
  const { operations } = read(everything).summarise();
  const selection = selectOperations(operations, { exclude: ["tools", "weather://*/*"] });
  expect(selection).toEqual({ ok: true, value: ["resource weather://stations", "prompt pack"] });
  expect(build(everything, { selection: ["prompt pack"] }).project).toMatchObject({
    tools: [],
    resources: [],
    prompts: [{ name: "pack", behaviour: "code", arguments: [{ name: "trip", required: true }] }],
  });
});

test("resources and prompts join an open project", () => {
  const merged = mergeImport(exampleProject, build(everything).project);
  expect(merged.ok && merged.value.project.resources.at(-1)?.uri).toBe("weather://stations/{id}");
  expect(merged.ok && merged.value.project.prompts.at(-1)?.name).toBe("pack");
});

test("tools share a definition only where it is the same", () => {
  const tool = (name: string, type: string) => ({
    name,
    inputSchema: {
      properties: { root: { $ref: "#/$defs/Node" } },
      $defs: {
        Node: { type: "object", properties: { id: { type }, next: { $ref: "#/$defs/Node" } } },
      },
    },
  });
  const { tools, schemas } = build([
    tool("a", "string"),
    tool("b", "string"),
    tool("c", "number"),
  ]).project;
  expect(schemas.map(({ name }) => name)).toEqual(["Node", "Node2"]);
  expect(tools.map(({ input }) => input.fields[0]?.schema)).toMatchObject(
    ["Node", "Node", "Node2"].map((schemaId) => ({ schemaId })),
  );
});

test("what is skipped or changed is noted", () => {
  const listOutput = { name: "all", outputSchema: { type: "array" } };
  const { project, notes } = build({ tools: [forecast, forecast, 7, listOutput], nextCursor: "2" });
  expect(project.tools[1]?.output?.fields).toMatchObject([
    { name: "result", schema: { type: "array" } },
  ]);
  expect(notes.map(({ where }) => where)).toEqual(["tools", "getForecast", "tools[2]", "all"]);
});

test.each([
  [{ tools: [] }, "no tools, resources or prompts"],
  [{ jsonrpc: "2.0", id: 1, error: { code: -32601 } }, "not the result of a list request"],
  [exampleProject, "no API description"],
  [{ tools: Array.from({ length: 20_001 }, (_, n) => ({ name: `t${n}` })) }, "limit of 20,000"],
])("refusal %#", (document, message) => {
  expect(() => read(document)).toThrow(message);
});

test("an event as curl prints it is read", () => {
  const text = `event: message\r\ndata: ${JSON.stringify({ result: everything })}\r\n\r\n`;
  const result = readImport({ text });
  expect(result.ok && result.value.summarise().operations).toHaveLength(4);
});

test("any value in any place gives a project that loads and compiles", () => {
  const pathsIn = (value: unknown): (string | number)[][] =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, child]) => {
      const step = Array.isArray(value) ? Number(key) : key;
      return [[step], ...pathsIn(child).map((path) => [step, ...path])];
    });
  const whole = { ...everything, tools: [{ ...forecast, outputSchema: forecast.inputSchema }] };
  fc.assert(
    fc.property(
      fc.constantFrom(...pathsIn(whole)),
      fc.jsonValue({ maxDepth: 2 }),
      (path, value) => {
        const { project } = build(setAt(whole, path, value));
        expect(readProject(saveProject(project)).ok).toBe(true);
        expect(compile(project).files.map((file) => file.text())).not.toContain("");
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});
