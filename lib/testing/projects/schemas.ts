// Random field trees, and values that are near to fitting them, for property tests.
import { compileFunction } from "node:vm";
import fc from "fast-check";
import * as z from "zod";
import { transform } from "sucrase";
import { namedSchemaCode } from "../../emit/schemas/named-schema.ts";
import { print } from "../../emit/writers/module.ts";
import { zodSource } from "../../emit/schemas/schema-views.ts";
import { planSchemas } from "../../plan/schemas.ts";
import { FORMATS, lenientFormat } from "../../runtime/schema/formats.ts";
import { ignoreInherited } from "../../runtime/schema/inherited.ts";
import { withJsonSchema } from "../../runtime/schema/json-schema.ts";
import { withUniqueItems } from "../../runtime/schema/unique-items.ts";
import { fitsType } from "../../schema/fits-type.ts";
import { lookupIn } from "../../schema/lookup.ts";
import type {
  Field,
  Json,
  JsonObject,
  NamedSchema,
  ObjectSchema,
  Schema,
} from "../../schema/types.ts";
import { stringFormats } from "../../schema/types.ts";
import { validateValue } from "../../schema/validate.ts";

const field = (name: string, schema: Schema, optional?: true): Field => ({
  id: name,
  name,
  ...(optional && { optional }),
  schema,
});
const ref = (schemaId: string): Schema => ({ type: "ref", schemaId });
const tagged = (kind: string, ...fields: Field[]): ObjectSchema => ({
  type: "object",
  fields: [field("kind", { type: "literal", value: kind }), ...fields],
});
const named = (name: string, schema: Schema): NamedSchema => ({ id: name, name, schema });

/** Plain, defaulted, nullable, recursive and mutually recursive, each after those that it needs. */
export const namedSchemas: NamedSchema[] = [
  named("Size", { type: "integer", minimum: 1, default: 2 }),
  named("Note", { type: "string", maxLength: 2, nullable: true, description: "A note." }),
  named("Circle", tagged("circle", field("a", ref("Size")))),
  named("Tree", {
    type: "object",
    fields: [
      field("a", { type: "number" }),
      field("b", { type: "array", items: ref("Tree") }, true),
    ],
  }),
  named("Odd", {
    type: "union",
    options: [{ type: "boolean" }, { type: "record", values: ref("Even") }],
  }),
  named("Even", { type: "array", uniqueItems: true, items: ref("Odd") }),
];

const KEYS = ["a", "b", "kind", "two words", "a/b", "0", "constructor", "toString"];
const TEXTS = ["", "a", "ab", "abc", "A1", "a/b", "😀", "😀😀", "1", 'q"\\\n'];
const NUMBERS = [0, 1, -1, 2, 3, 4, 6, 0.5, 1.5, 0.3, -2.5];
const PATTERNS = ["^a", "b$", "^[a-z]*$", "\\d", "a/b", "^.$", "^\\S+@"];
const RAW: JsonObject[] = [
  { not: { type: "string" } },
  { oneOf: [{ type: "integer" }, { minimum: 2 }] },
  { required: ["a"], properties: { a: { type: "number" } } },
  { type: "array", contains: { const: 1 } },
  { type: "array", prefixItems: [{ type: "string" }], items: { type: "number" } },
  { type: "array", prefixItems: [{ type: "string" }], items: false, maxItems: 3 },
  { type: "object", additionalProperties: {}, unevaluatedProperties: false },
  { enum: [[1], { a: 1 }, null] },
  { $ref: "#/$defs/list", $defs: { list: { type: "array", items: { $ref: "#/$defs/list" } } } },
];
const ALSO: JsonObject[] = [
  { minProperties: 2 },
  { dependentRequired: { a: ["b"] } },
  { anyOf: [{ required: ["a"] }, { required: ["b"] }] },
];

const oneOf = <Item>(items: readonly Item[]): fc.Arbitrary<Item> => fc.constantFrom(...items);
const sometimes = <Item>(item: fc.Arbitrary<Item>): fc.Arbitrary<Item | undefined> =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, item);
const [flag, count, bound] = [
  sometimes(fc.constant(true as const)),
  sometimes(fc.nat(3)),
  sometimes(oneOf(NUMBERS)),
];
const primitive = oneOf([...TEXTS, ...NUMBERS, true, false, null]);
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;
const node = (
  type: string,
  parts: Record<string, fc.Arbitrary<unknown>> = {},
): fc.Arbitrary<Schema> => fc.record(parts).map((rest) => plain({ type, ...rest }) as Schema);

const leaf = fc.oneof(
  node("string", { minLength: count, maxLength: count, pattern: sometimes(oneOf(PATTERNS)) }),
  node("string", { format: oneOf(stringFormats), pattern: sometimes(oneOf(PATTERNS)) }),
  ...["number", "integer"].map((type) =>
    node(type, {
      minimum: bound,
      maximum: bound,
      exclusiveMinimum: bound,
      exclusiveMaximum: bound,
      multipleOf: sometimes(oneOf([2, 0.5, 0.1])),
    }),
  ),
  node("boolean"),
  node("enum", { values: fc.uniqueArray(primitive, { minLength: 1, maxLength: 3 }) }),
  node("literal", { value: primitive }),
  node("any"),
  node("raw", { jsonSchema: oneOf(RAW) }),
  node("ref", { schemaId: oneOf(namedSchemas.map(({ id }) => id)) }),
);

function fieldsOf(child: fc.Arbitrary<Schema>, keys = KEYS): fc.Arbitrary<Field[]> {
  const one = fc.tuple(oneOf(keys), child, flag);
  return (
    fc
      .uniqueArray(one, { selector: ([name]) => name, maxLength: 3 })
      // A default makes a field optional already.
      .map((all) =>
        all.map(([name, schema, optional]) =>
          field(name, schema, "default" in schema ? undefined : optional),
        ),
      )
  );
}

function withModifiers(base: fc.Arbitrary<Schema>): fc.Arbitrary<Schema> {
  const notes = fc.record({ nullable: flag, description: sometimes(oneOf(TEXTS.slice(1))) });
  return fc.tuple(base, notes).chain(([bare, added]) => {
    const schema = plain({ ...bare, ...added });
    const key = oneOf(["default", "statedDefault"]);
    return sometimes(fc.tuple(key, valueNear(schema))).map((chosen) =>
      chosen &&
      fitsType(chosen[1], schema, namedSchemas) &&
      validateValue(chosen[1], schema, namedSchemas).length === 0
        ? { ...schema, [chosen[0]]: chosen[1] }
        : schema,
    );
  });
}

/** A schema that the checks find no error in. */
export function arbitrarySchema(depth = 3): fc.Arbitrary<Schema> {
  if (depth === 0) return withModifiers(leaf);
  const child = arbitrarySchema(depth - 1);
  const variant = (kind: string): fc.Arbitrary<Schema> =>
    fieldsOf(child, ["a", "b"]).map((fields) => tagged(kind, ...fields));
  const unknownKeys = oneOf([undefined, "strict", "open"]);
  return withModifiers(
    fc.oneof(
      { weight: 3, arbitrary: leaf },
      node("array", { items: child, minItems: count, maxItems: count, uniqueItems: flag }),
      node("tuple", { items: fc.array(child, { maxLength: 3 }) }),
      node("record", { values: child }),
      { weight: 2, arbitrary: node("object", { fields: fieldsOf(child), unknownKeys }) },
      node("object", { fields: fieldsOf(child), unknownKeys, also: oneOf(ALSO) }),
      node("union", { options: fc.array(child, { minLength: 1, maxLength: 3 }) }),
      node("union", {
        discriminator: fc.constant("kind"),
        options: fc.tuple(variant("a"), fc.oneof(variant("b"), fc.constant(ref("Circle")))),
      }),
    ),
  );
}

const entries = (value: fc.Arbitrary<Json>): fc.Arbitrary<JsonObject> =>
  fc.array(fc.tuple(oneOf(KEYS), value), { maxLength: 2 }).map(Object.fromEntries);
const anything: fc.Arbitrary<Json> = fc.oneof(
  primitive,
  fc.array(primitive, { maxLength: 2 }),
  entries(primitive),
);

/** Mostly of the schema's shape, so that verdicts turn on its rules and not only on its type. */
export function valueNear(schema: Schema, depth = 6): fc.Arbitrary<Json> {
  if (depth === 0) return primitive;
  const stray = schema.nullable ? fc.oneof(anything, fc.constant(null)) : anything;
  return fc.oneof({ weight: 9, arbitrary: shapedLike(schema, depth) }, stray);
}

function shapedLike(schema: Schema, depth: number): fc.Arbitrary<Json> {
  const near = (child: Schema): fc.Arbitrary<Json> => valueNear(child, depth - 1);
  switch (schema.type) {
    case "string":
      return oneOf(schema.format ? [FORMATS[schema.format].example, "?", "20270314"] : TEXTS);
    case "number":
    case "integer":
      return oneOf(NUMBERS);
    case "boolean":
      return fc.boolean();
    case "enum":
      return oneOf(schema.values);
    case "literal":
      return fc.constant(schema.value);
    case "array":
      return fc.array(near(schema.items), { maxLength: 3 });
    case "tuple":
      return fc
        .tuple(fc.tuple(...schema.items.map(near)), count)
        .map(([items, length]) => items.slice(0, length));
    case "record":
      return entries(near(schema.values));
    case "object": {
      const own = schema.fields.map(({ name, schema: child }) =>
        fc.option(fc.tuple(fc.constant(name), near(child)), { freq: 4 }),
      );
      return fc.tuple(sometimes(entries(primitive)), fc.tuple(...own)).map(([others, given]) => ({
        ...others,
        ...Object.fromEntries(given.filter((entry) => entry !== null)),
      }));
    }
    case "union":
      return fc.oneof(...schema.options.map(near));
    case "ref":
      return near(lookupIn(namedSchemas)(schema.schemaId) ?? { type: "any" });
    default:
      return anything;
  }
}

/** The declarations of named schemas as their files hold them, without the imports. */
export function namedSchemaSource(schemas: readonly NamedSchema[]): string {
  const plan = planSchemas(schemas);
  return [...plan.values()].map((planned) => print(namedSchemaCode(planned, plan))).join("\n");
}

const declarations = namedSchemaSource(namedSchemas).replaceAll(/^export /gm, "");

/** Runs the Zod source that is printed for a schema. */
export function emittedZod(schema: Schema): z.ZodType {
  const scope = { z, ignoreInherited, lenientFormat, withJsonSchema, withUniqueItems };
  const source = `${declarations}\nconst root = ${zodSource(schema, namedSchemas)};`;
  const body = `${transform(source, { transforms: ["typescript"] }).code}\nreturn root;`;
  return compileFunction(body, Object.keys(scope))(...Object.values(scope)) as z.ZodType;
}
