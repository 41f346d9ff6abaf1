import fc from "fast-check";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { check } from "../check/check.ts";
import { limits } from "../limits.ts";
import { readProject } from "../project/load/load.ts";
import { saveProject } from "../project/format/save.ts";
import { importAll, jsonBody, openApi, valueOf } from "../testing/imports.ts";
import { parseDocument } from "./sources/document.ts";
import { readFolder } from "./sources/folder.ts";
import { readImport } from "./read.ts";
import { readZip } from "./sources/zip.ts";

const levels = Array.from(
  { length: 12 },
  (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`,
);
const manyPaths = (length) =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`/r${n}`, { get: {} }]));

test.each([
  ["prose", "Dear all:\n\tsee: you: soon", "no API description"],
  ["other JSON", '{"name":"x"}', "no API description"],
  ["nothing", " \n", "empty"],
  ["a URL", "https://shop.test/openapi.json", "nothing is fetched"],
  ["broken JSON", '{\n"openapi": "3.0.0",\n}', "line 3"],
  ["broken YAML", "openapi: 3.0.0\npaths:\n  a: [\n", "Not valid YAML at line"],
  ["a newer version", "openapi: 4.0.0", '"4.0.0"'],
  ["no operations", "openapi: 3.1.0\nwebhooks: {a: {}}", "no operations"],
  ["an alias bomb", `openapi: 3.0.0\na0: &a0 [x]\n${levels.join("\n")}`, "aliases expand past"],
  ["an alias that holds itself", "openapi: 3.0.0\na: &a {b: *a}", "nesting limit"],
  ["deep JSON", "[".repeat(100_000) + "]".repeat(100_000), "nesting limit"],
  ["deep YAML", `a: ${"[".repeat(100_000)}`, "nesting limit"],
  ["a huge file", " ".repeat(limits.fileBytes + 1), "64 MB"],
  ["too many operations", JSON.stringify(openApi(manyPaths(20_001))), "20,000 operations"],
])("%s is refused with its cause", (_, text, cause) => {
  expect(readImport({ text }).message).toContain(cause);
});

test("a selection past the limit is refused", () => {
  const read = valueOf(readImport({ text: JSON.stringify(openApi(manyPaths(5001))) }));
  expect(read.build().message).toContain("5,000 registrations");
});

test("YAML as people save it gives the same project as JSON", () => {
  const text =
    "\uFEFF---\r\nswagger: 2.0\r\nx-a: &a {operationId: 2024-01-01}\r\npaths:\r\n  /a:\r\n    get:\r\n      <<: *a\r\n";
  expect(importAll(text)).toEqual(
    importAll({ swagger: "2.0", paths: { "/a": { get: { operationId: "2024-01-01" } } } }),
  );
});

test("an unquoted number keeps its spelling where it stands for a string", () => {
  const text =
    "1.0: {enum: [1.0, 1.10, 007], default: 1.0, maxLength: 08, type: string}\nb: {enum: [1.0]}";
  expect(valueOf(parseDocument(text))).toEqual({
    "1.0": { enum: ["1.0", "1.10", "007"], default: "1.0", maxLength: 8, type: "string" },
    b: { enum: [1] },
  });
});

test("a description pasted with its Markdown fence is read", () => {
  const text = JSON.stringify(openApi({ "/a": { get: {} } }));
  expect(importAll(`\`\`\`json\r\n${text}\r\n\`\`\`\r\n`)).toEqual(importAll(text));
});

const split = new Map([
  [
    "api/openapi.yaml",
    "openapi: 3.0.0\npaths:\n  /pets: {$ref: 'paths/all pets.yaml'}\n  /far: {$ref: 'https://far.test/a.yaml'}\n  /up: {$ref: ../../up.yaml}",
  ],
  [
    "api/paths/all pets.yaml",
    JSON.stringify({ post: jsonBody({ $ref: "../../common.json#/Pet" }) }),
  ],
  ["common.json", JSON.stringify({ Pet: { properties: { friend: { $ref: "#/Pet" } } } })],
  ["up.yaml", "get: {}"],
]);

test("references lead to the other files, and never outside them", () => {
  const { project, notes } = valueOf(valueOf(readFolder(split)).build());
  expect(project.tools.map(({ id }) => id)).toEqual(["POST /pets"]);
  expect(project.tools[0].input.fields[0].schema).toEqual({ type: "ref", schemaId: "Pet" });
  expect(notes.map(({ message }) => message)).toEqual([
    expect.stringContaining("it is a URL"),
    expect.stringContaining("outside the imported files"),
    expect.stringContaining("API_BASE_URL must be set"),
  ]);
});

test("a zip gives its descriptions, and one that expands too far is refused", async () => {
  const zip = new JSZip()
    .file("__MACOSX/._a.yaml", "x")
    .file("node_modules/a.json", "x")
    .file("a.png", "x");
  for (const [path, text] of split) zip.file(path, text);
  const pack = () =>
    zip.generateAsync({
      type: "uint8array",
      compression: "DEFLATE",
      compressionOptions: { level: 1 },
    });
  expect(valueOf(await readZip(await pack()))).toEqual(split);
  expect((await readZip((await pack()).slice(0, 99))).message).toContain("damaged");
  zip.file("big.json", new Uint8Array(limits.fileBytes));
  expect((await readZip(await pack())).message).toContain("expands past");
});

test("a description with any part replaced by junk still gives a project with no errors", () => {
  const parameters = [
    { name: "id", in: "path", schema: { type: "integer", minimum: 1 } },
    { name: "q", in: "query", style: "form", schema: { enum: ["a"] } },
  ];
  const schema = {
    type: "object",
    required: ["a"],
    properties: { a: { oneOf: [{ $ref: "#/components/schemas/A" }] } },
  };
  const source = openApi(
    {
      "/a/{id}": {
        parameters,
        put: { operationId: "a", tags: ["t"], security: [{ k: [] }], ...jsonBody(schema) },
      },
      "/b": { get: {} },
    },
    {
      components: {
        schemas: { A: { allOf: [schema] } },
        securitySchemes: { k: { type: "apiKey", in: "header", name: "K" } },
      },
    },
  );
  const pathsIn = (value) =>
    typeof value === "object"
      ? Object.keys(value).flatMap((key) => [
          [key],
          ...pathsIn(value[key]).map((rest) => [key, ...rest]),
        ])
      : [];
  const places = pathsIn(source).filter(
    (path) => !/^(openapi|paths|paths,\/b.*)$/.test(path.join()),
  );
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 2 }), (path, junk) => {
      const broken = JSON.parse(JSON.stringify(source));
      path.slice(0, -1).reduce((value, key) => value[key], broken)[path.at(-1)] = junk;
      const { project, notes } = importAll(broken);
      expect(notes.filter(({ message }) => message.includes("could not be read"))).toEqual([]);
      expect(
        check(valueOf(readProject(saveProject(project)))).filter(
          ({ severity }) => severity === "error",
        ),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
