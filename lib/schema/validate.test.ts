import { expect, test } from "vitest";
import { fromZod } from "./from-zod.ts";
import type { Json } from "./types.ts";
import { describeIssue, validateValue } from "./validate.ts";

const SHAPES = `z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("circle"), radius: z.number() }),
  z.object({ kind: z.literal("square"), side: z.number() }),
])`;

test.each<[string, Json, string[]]>([
  ["{ a: z.array(z.object({ b: z.int() })) }", { a: [{ b: 1 }, {}] }, ["a[1].b: Is required."]],
  ["z.strictObject({})", { x: 1 }, ["x: Is not a field of this object."]],
  ["z.string().min(2)", "😀", ["Must have at least 2 characters, and has 1."]],
  ["z.iso.date()", "14.3.2027", ["Must be a date, such as 2027-03-14."]],
  ["z.enum(['a', 'b'])", "c", ['Must be "a" or "b".']],
  ["z.int().nullable()", "1", ["Must be a whole number, or null."]],
  ["z.union([z.string(), z.int().min(3)])", 1, ["Must be at least 3."]],
  ["z.union([z.string(), z.boolean()])", 1, ["Must be a string, or true or false."]],
  [SHAPES, { kind: "square", radius: 1 }, ["side: Is required."]],
  [SHAPES, { kind: "oval" }, ['kind: Must be "circle", or "square".']],
  [SHAPES, {}, ["kind: Is required."]],
  [
    "withJsonSchema(z.unknown(), { properties: { 'a/b': { minimum: 2 } } })",
    { "a/b": 1 },
    ["a/b: 1 is less than 2."],
  ],
  [
    "withJsonSchema(z.unknown(), { $ref: '#/nowhere' })",
    1,
    ["Its JSON Schema is broken, or refers to itself without end."],
  ],
  ["const A = z.lazy(() => A)", 1, ["Its named schema is missing, or is defined as itself."]],
])("%s refuses %j", (source, value, messages) => {
  const read = fromZod(source);
  if (!read.ok) throw new Error(read.message);
  const { schema, schemas } = read.value;
  expect(validateValue(value, schema, schemas).map(describeIssue)).toEqual(messages);
});
