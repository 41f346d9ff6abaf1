import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "../schema/types.ts";
import { validateValue } from "../schema/validate.ts";
import { type PasteOptions, pasteSchema } from "./paste-schema.ts";

function paste(text: string, options?: PasteOptions) {
  const result = pasteSchema(text, options);
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

test.each([
  ['{ "type": "object", "properties": { "a": { "type": "string" } } }', "json-schema"],
  ['{ "properties": { "a": { "type": "string" } }, "id": "x" }', "json-schema"],
  ["type: string\nmaxLength: 3", "json-schema"],
  ['{ "type": "Feature", "properties": { "name": "x" } }', "sample"],
  ['{ "type": "string", "name": "title" }', "sample"],
  ['{ "code": "z.string()" }', "sample"],
  ["[1, 2]", "sample"],
  ["{ a: z.string() }", "zod"],
  ["\uFEFF```ts\r\nconst a = z.string();\r\n```\r\n", "zod"],
])("recognises %j as %s", (text, kind) => {
  expect(paste(text).kind).toBe(kind);
});

test("a chosen kind wins", () => {
  expect(paste('{ "type": "string" }', { kind: "sample" }).schema.type).toBe("object");
});

test("the items of a sample are merged", () => {
  const sample = [
    { id: 1, at: "2027-03-14T09:30:00Z", price: 2, by: { "17": true }, note: "todo: x" },
    { id: 2, at: null, price: 2.5, by: {} },
  ];
  expect(paste(JSON.stringify(sample)).schema).toEqual({
    type: "array",
    items: {
      type: "object",
      fields: [
        { id: "id", name: "id", schema: { type: "integer" } },
        { id: "at", name: "at", schema: { type: "string", format: "date-time", nullable: true } },
        { id: "price", name: "price", schema: { type: "number" } },
        { id: "by", name: "by", schema: { type: "record", values: { type: "boolean" } } },
        { id: "note", name: "note", optional: true, schema: { type: "string" } },
      ],
    },
  });
});

test("a sample fits the schema that is made from it", () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), (text) => {
      const { schema } = paste(text, { kind: "sample" });
      expect(validateValue(JSON.parse(text) as Json, schema, [])).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("named schemas join the project's own without taking their names", () => {
  const source = (city: string) =>
    `const Address = z.object({ city: z.${city}() }); const user = z.object({ home: Address });`;
  const schemas = paste(source("string")).namedSchemas.map((named) => ({ ...named, id: "x" }));

  const same = paste(source("string"), { schemas });
  expect(same).toMatchObject({
    namedSchemas: [],
    schema: { fields: [{ schema: { schemaId: "x" } }] },
  });
  expect(paste("addressSchema.array()", { schemas }).schema).toMatchObject({
    items: { schemaId: "x" },
  });
  expect(paste(source("int"), { schemas }).namedSchemas).toMatchObject([{ name: "Address2" }]);
});

test("a tool's root is an object with fields", () => {
  const recursive = "const Node = z.object({ get next() { return Node.optional(); } })";
  expect(paste(recursive, { root: "input" }).schema.type).toBe("object");
  const file =
    "const inputSchema = z.object({ a: z.int() }), outputSchema = z.object({ b: z.int() })";
  expect(paste(file, { root: "output" }).schema).toMatchObject({ fields: [{ name: "b" }] });
});

test.each([
  ["  ", "Paste a JSON Schema"],
  ["hello there", "This is no JSON Schema"],
  ['{\n  "a": 1,\n}', "line 3, column 1"],
  ["[1]", "is an object with fields"],
  ['{ "type": "string" }', "is an object with fields"],
  [`{ a: ${"z.array(".repeat(120)}z.int()${")".repeat(120)} }`, "nesting limit"],
])("refuses %j", (text, message) => {
  expect(pasteSchema(text, { root: "input" })).toEqual({
    ok: false,
    message: expect.stringContaining(message),
  });
});

test("a pasted input refuses a misspelled key, unless its schema allows other keys", () => {
  const filter = { type: "object", properties: { status: { type: "string" } } };
  const properties = {
    filter,
    loose: { ...filter, additionalProperties: true },
    prefixed: { ...filter, patternProperties: { "^x": { type: "string" } } },
    free: { type: "object" },
  };
  const text = JSON.stringify({ type: "object", properties });
  const { schema } = paste(text, { root: "input" });
  expect(schema).not.toHaveProperty("unknownKeys");
  expect(schema.fields.map((field) => field.schema.unknownKeys)).toEqual([
    undefined,
    "open",
    "open",
    "open",
  ]);
  for (const place of [{ root: "output" }, { isInOutput: true }])
    expect(paste(text, place).schema).toHaveProperty("unknownKeys", "open");
});
