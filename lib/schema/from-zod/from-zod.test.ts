import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { zodSource } from "../../emit/schemas/schema-views.ts";
import {
  arbitrarySchema,
  namedSchemas,
  namedSchemaSource,
} from "../../testing/projects/schemas.ts";
import { fromZod } from "./from-zod.ts";
import { EMAIL } from "../string-formats.ts";

function read(text: string, options?: Parameters<typeof fromZod>[1]) {
  const result = fromZod(text, options);
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

const printed = (text: string) => {
  const { schema, schemas } = read(text);
  return zodSource(schema, schemas).replace(/\s*\n\s*/g, "");
};

test("printed source reads back as the schema it was printed from", () => {
  fc.assert(
    fc.property(arbitrarySchema(), (schema) => {
      const source = zodSource(schema, namedSchemas);
      expect(read(source, { known: namedSchemas })).toEqual({ schema, schemas: [], notes: [] });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("printed named schemas read back, recursion included", () => {
  const { schemas, notes } = read(`${namedSchemaSource(namedSchemas)}\nexport default z.null();`);
  expect({ schemas, notes }).toEqual({ schemas: namedSchemas, notes: [] });
});

test.each([
  ["z.string().email().min(3, 'Too short')", `z.email({pattern:${EMAIL},}).min(3)`],
  ["z.string().datetime({ offset: true })", "z.iso.datetime({ offset: true })"],
  ["z.string().ip({ version: 'v6' })", "z.ipv6()"],
  [
    "z.string({ description: 'A name.' }).min(5).nonempty()",
    'z.string().min(5).describe("A name.")',
  ],
  ["server.tool('add', 'Adds.', { a: z.int() }, async () => {})", "z.object({a: z.int(),})"],
  [
    "const s = new McpServer(info)\ns.registerTool('add', { title: 'Add', inputSchema: { a: z.int() } }, run)",
    "z.object({a: z.int(),})",
  ],
  ["inputSchema: z.object({ a: z.int() }),", "z.object({a: z.int(),})"],
  ["z.uuid()", "z.guid()"],
  ["z.string().startsWith('a.')", "z.string().regex(/^a\\./u)"],
  ["z.string().regex(/^[a-c]x$/i)", "z.string().regex(/^[a-cA-C][xX]$/u)"],
  ["z.e164()", "z.string().regex(/^\\+[1-9]\\d{6,14}$/u)"],
  ["z.number().int().positive().lte(60 * 60)", "z.int().gt(0).max(3600)"],
  ["z.string().array().nonempty()", "z.array(z.string()).min(1)"],
  ["z.string().or(z.number())", "z.union([z.string(), z.number()])"],
  ["z.record(z.number())", "z.record(z.string(), z.number())"],
  ["z.record(z.enum(['a']), z.int())", "z.strictObject({a: z.int(),})"],
  [
    "z.object({ a: z.optional(z.int()) }).passthrough();",
    "z.looseObject({a: z.int().optional(),})",
  ],
  ["{ a: z.int().nullish() }", "z.object({a: z.int().nullable().optional(),})"],
  ["a: z.int(),\nb: z.null(),", "z.object({a: z.int(),b: z.null(),})"],
  ["enum E { A = 'a', B = 'b' }\nz.nativeEnum(E).default(E.B)", 'z.enum(["a", "b"]).default("b")'],
  ["const L = ['a', 'b'] as const\nconst s = z.enum(L).exclude(['a'])", 'z.enum(["b"])'],
  ["const N = 5\nz.int().describe(`Up to ${N}` + '.')", 'z.int().describe("Up to 5.")'],
  ["import * as zod from 'zod/v4'\nexport default zod.boolean()", "z.boolean()"],
  [
    "const A = z.object({ a: z.int(), b: z.int() })\nconst B = A.omit({ b: true }).partial().extend({ c: A.shape.b })",
    "z.object({a: z.int().optional(),c: z.int(),})",
  ],
  [
    "const page = { a: z.int() }\nconst A = z.object({ b: z.int() })\nconst B = z.object({ ...page, ...A.shape })",
    "z.object({a: z.int(),b: z.int(),})",
  ],
  ["const Id = z.int().optional()\nconst s = { a: Id }", "z.object({a: idSchema.optional(),})"],
])("%s", (source, expected) => {
  expect(printed(source)).toBe(expected);
});

describe("a module", () => {
  test("its other constants become named schemas", () => {
    const { schema, schemas } = read(`
      import { z } from "zod";
      export const AddressSchema = z.object({ city: z.string() });
      export const user = z.object({ home: AddressSchema.describe("Home.") });
      export type User = z.infer<typeof user>;
      const ada = user.parse({});
    `);
    expect(schemas.map(({ name }) => name)).toEqual(["Address"]);
    expect(schema).toMatchObject({
      fields: [{ schema: { type: "ref", schemaId: "Address", description: "Home." } }],
    });
  });

  test.each([
    "const Node = z.object({ get kids() { return z.array(Node); } })",
    "const Node: z.ZodType<N> = z.lazy(() => z.object({ kids: Node.array() }))",
  ])("a root that refers to itself is named: %s", (source) => {
    const { schema, schemas } = read(source);
    expect(schema).toEqual({ type: "ref", schemaId: "Node" });
    expect(schemas[0]?.schema).toMatchObject({ fields: [{ schema: { items: schema } }] });
  });
});

describe("what cannot be read", () => {
  test("is noted with its place, and the rest is kept", () => {
    const source = `z.object({
  a: z.string().refine((a) => a).max(3),
  b: imported,
  c: z.int().default(Date.now()),
})`;
    expect(read(source).notes).toEqual([
      { where: "line 2, column 17", message: expect.stringContaining(".refine() runs code") },
      { where: "line 3, column 6", message: expect.stringContaining("imported is not defined") },
      { where: "line 4, column 22", message: expect.stringContaining("when the code runs") },
    ]);
    expect(printed(source)).toBe(
      "z.object({a: z.string().max(3),b: z.unknown(),c: z.int().optional(),})",
    );
  });

  test.each([
    "z.url({ protocol: /^https$/ })",
    "z.date()",
    "z.coerce.number()",
    "z.string().trim()",
  ])("%s is noted, as it is not read exactly", (source) => {
    expect(read(source).notes).toHaveLength(1);
  });

  const doubling = Array.from(
    { length: 40 },
    (_, n) => `const s${n + 1} = z.object({ a: s${n}.strict(), b: s${n}.strict() })`,
  );
  test.each([
    ["z.object({\n  a: z.string()\n  b: z.int() })", "at line 3, column 3"],
    ["a: z.string(),\nb: z.int(]", "at line 2, column 10"],
    ["const a = 1;\nconst b = z.object({", "at line 2, column 21"],
    ["z.function()", "at line 1, column 3"],
    ["const a = 1", "no Zod schema"],
    ["const a = b, b = a; z.enum(a)", "defined by itself"],
    [`${"z.array(".repeat(20_000)}z.int()${")".repeat(20_000)}`, "nesting limit"],
    [`const s0 = z.object({})\n${doubling.join("\n")}`, "too large"],
  ])("is refused: case %#", (source, message) => {
    expect(fromZod(source)).toEqual({ ok: false, message: expect.stringContaining(message) });
  });
});
