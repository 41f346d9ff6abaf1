import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../compile.ts";
import { validateValue } from "../schema/validate.ts";
import { walkSchema } from "../schema/walk.ts";
import { exampleWith, objectOf } from "../testing/projects/trees.ts";
import { gapTowards, moveField, withPastedFields } from "./schema-fields.ts";
import { dissolveSchema, extractSchema } from "./named-schemas.ts";
import { newOption, withDiscriminator } from "./schema-unions.ts";
import { withEnumValue, withType } from "./schema-types.ts";
import { getAt } from "./paths.ts";
import { loadProject } from "../project/load/load.ts";

const text = { type: "string" };
const email = { type: "string", format: "email" };
const size = { type: "number", description: "Size.", minimum: 1, default: 2 };
const point = objectOf({ x: text });
const input = ["tools", 0, "input"];

test.each([
  [size, "integer", { ...size, type: "integer" }],
  [{ ...size, default: 2.5 }, "integer", { type: "integer", description: "Size.", minimum: 1 }],
  [size, "string", { type: "string", description: "Size.", default: "2" }],
  [
    size,
    "array",
    { type: "array", description: "Size.", default: [2], items: { type: "number", minimum: 1 } },
  ],
  [{ type: "array", items: point, nullable: true }, "object", { ...point, nullable: true }],
  [{ type: "array", items: email }, "record", { type: "record", values: email }],
  [{ type: "array", items: email }, "tuple", { type: "tuple", items: [email] }],
  [{ type: "union", options: [point, email] }, "string", email],
  [{ type: "string", default: "a" }, "enum", { type: "enum", values: ["a"], default: "a" }],
  [{ type: "enum", values: [null, 1] }, "literal", { type: "literal", value: null }],
  [email, "raw", { type: "raw", jsonSchema: { type: "string", format: "email" } }],
  [{ type: "raw", jsonSchema: { type: "string", format: "email" } }, "string", email],
  [
    { type: "ref", schemaId: "p", description: "Here." },
    "object",
    { ...point, description: "Here." },
  ],
])("%j as %s keeps what applies", (from, type, expected) => {
  expect(withType(from, type, [{ id: "p", name: "P", schema: point }])).toEqual(expected);
});

test("any run of type changes gives a project that loads and has no bad default", () => {
  const types =
    "string number integer boolean enum literal array object tuple record union any raw";
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...types.split(" ")), { maxLength: 6 }), (run) => {
      const schema = run.reduce((node, type) => withType(node, type, []), size);
      const project = exampleWith({ input: objectOf({ size: schema }) });
      expect(schema).toMatchObject({ type: run.at(-1) ?? "number", description: "Size." });
      expect(loadProject(project).ok).toBe(true);
      expect(compile(project).problems.filter(({ path }) => path.includes("default"))).toEqual([]);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("any run of moves keeps every field, and says where the moved one is", () => {
  const start = exampleWith({
    input: objectOf({
      a: point,
      x: text,
      b: { type: "array", items: objectOf({ c: point, d: text }) },
    }),
  });
  const fieldsOf = (project) => {
    const paths = [];
    walkSchema(
      getAt(project, input),
      (_, path) => path.at(-1) === "schema" && paths.push(path.slice(0, -1)),
      input,
    );
    return paths;
  };
  const names = (project) =>
    fieldsOf(project)
      .map((path) => getAt(project, path).name)
      .sort((a, b) => a.localeCompare(b));
  const step = fc.tuple(fc.nat(6), fc.constantFrom("up", "down", "in", "out"));
  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      let project = start;
      for (const [which, direction] of steps) {
        const from = fieldsOf(project)[which];
        const gap = gapTowards(project, from, direction);
        if (!gap) continue;
        const moved = moveField(project, from, gap);
        expect(getAt(moved.project, moved.path).schema).toBe(getAt(project, from).schema);
        project = moved.project;
      }
      expect(names(project)).toEqual(names(start));
      expect(loadProject(project).ok).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a default follows its enum value", () => {
  const node = { type: "enum", values: ["a", "b"], default: "b" };
  expect([0, 1].map((index) => withEnumValue(node, index, "c").default)).toEqual(["b", "c"]);
});

test("a field cannot be moved into itself", () => {
  const field = [...input, "fields", 0];
  const inside = { list: [...field, "schema", "fields"], index: 0 };
  expect(moveField(exampleWith({ input: objectOf({ a: point }) }), field, inside)).toBeUndefined();
});

test("a pasted field takes the id of the one it replaces", () => {
  const own = {
    type: "object",
    fields: [
      { id: "kept", name: "x", schema: text },
      { id: "y", name: "z", schema: text },
    ],
  };
  const pasted = objectOf({ y: text, x: email });
  const fields = (added) => withPastedFields(own, pasted, added).fields;
  expect(fields(true).map(({ name }) => name)).toEqual(["x", "z", "y"]);
  expect(new Set(fields(true).map(({ id }) => id)).size).toBe(3);
  expect(fields(false)[1]).toEqual({ id: "kept", name: "x", schema: email });
});

test("a discriminator gives each option a tag of its own", () => {
  const union = withDiscriminator({ type: "union", options: [point, point] }, "kind");
  const tags = [...union.options, newOption(union)].map(({ fields }) => fields[0].schema.value);
  expect(tags).toEqual(["option", "option2", "option3"]);
});

test("deleting an extracted schema puts it back", () => {
  const project = exampleWith({
    input: objectOf({ ship_to: { ...point, description: "Where." } }),
  });
  const extracted = extractSchema(project, [...input, "fields", 0, "schema"]);
  expect(extracted.schemas).toMatchObject([{ name: "ShipTo", schema: point }]);
  expect(dissolveSchema(extracted, 0)).toEqual(project);
});

test("a schema that contains itself is deleted only once nothing else uses it", () => {
  const ref = { type: "ref", schemaId: "t" };
  const tree = { id: "t", name: "Tree", schema: objectOf({ kids: { type: "array", items: ref } }) };
  const project = exampleWith({ input: objectOf({ root: ref }) }, [tree]);
  expect(dissolveSchema(project, 0)).toBe(project);
  expect(dissolveSchema(exampleWith({ input: objectOf({}) }, [tree]), 0).schemas).toEqual([]);
});

test("of two schemas that contain each other, the one that stays takes in the other", () => {
  const [a, b] = ["a", "b"].map((schemaId) => ({ type: "ref", schemaId }));
  const schemas = [
    { id: "a", name: "A", schema: objectOf({ b: { type: "array", items: b } }) },
    { id: "b", name: "B", schema: objectOf({ a }) },
  ];
  const project = dissolveSchema(exampleWith({ input: objectOf({ root: a }) }, schemas), 0);
  const issues = (leaf) =>
    validateValue({ root: { b: [{ a: leaf }] } }, project.tools[0].input, project.schemas, "part");
  expect(compile(project).leftOut).toEqual([]);
  expect([issues({ b: [] }).length, issues({ b: [], c: 1 }).length]).toEqual([0, 1]);
});
