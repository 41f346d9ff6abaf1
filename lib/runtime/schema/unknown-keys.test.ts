import { expect, test } from "vitest";
import * as z from "zod";
import { isUnknownKey, parseArguments, refuseUnknown, standardOf } from "./schemas.ts";

const describeUndeclared = (given = {}, by) =>
  parseArguments(refuseUnknown(by), given).issues?.find(isUnknownKey)?.message;

const line = z.object({ sku: z.string(), count: z.int().optional() });
const tree = z.object({ name: z.string(), children: z.array(z.lazy(() => tree)).optional() });
const schema = z.object({
  limit: z.int().default(10),
  customerId: z.string().optional(),
  status: z.string().optional(),
  lines: z.array(line).nullable().prefault([]),
  pair: z.tuple([z.string(), line]).optional(),
  byName: z.record(z.string(), line).optional(),
  open: z.looseObject({ line: line.optional() }).optional(),
  anything: z.unknown().optional(),
  tree: tree.optional(),
  pay: z
    .discriminatedUnion("by", [
      z.object({ by: z.literal("card"), last4: z.string().optional() }),
      z.object({ by: z.literal("bank"), iban: z.string().optional() }),
    ])
    .optional(),
});

test.each([
  ["stauts", "status"],
  ["customer_id", "customerId"],
  ["id", "customerId"],
  ["LIMIT", "limit"],
])("%s is refused, and %s is offered first", (key, meant) => {
  expect(describeUndeclared({ [key]: 1 }, schema)).toMatch(
    `Unknown argument "${key}", so the tool did not run. It takes ${meant}, `,
  );
});

const typo = { sku: "a", cuont: 2 };
test.each([
  [{ lines: [{ sku: "a" }, typo] }, "lines.1", "cuont", "count, sku"],
  [{ pair: ["a", typo] }, "pair.1", "cuont", "count, sku"],
  [{ byName: { a: typo } }, "byName.a", "cuont", "count, sku"],
  [{ open: { other: 1, line: typo } }, "open.line", "cuont", "count, sku"],
  [{ tree: { name: "a", children: [{ nam: "b" }] } }, "tree.children.0", "nam", "name, children"],
  [{ pay: { by: "card", iban: "x" } }, "pay", "iban", "by, last4"],
  [{ lines: [{ sku: "a", toolCallId: "1" }] }, "lines.0", "toolCallId", "sku, count"],
])("%j is refused", (given, place, key, declared) => {
  expect(describeUndeclared(given, schema)).toBe(
    `Unknown argument "${place}.${key}", so the tool did not run. "${place}" takes ${declared}.`,
  );
});

test.each([
  undefined,
  { open: { other: { deep: 1 } }, anything: { a: 1 }, lines: null, pay: { by: "bank", iban: "x" } },
  { random_string: "x", toolCallId: "call_1" },
  // Validation has the better message for these.
  { tree: ["a"], pay: { by: "cash" } },
])("%j is left to validation", (given) => {
  expect(describeUndeclared(given, schema)).toBeUndefined();
});

test("a key that objects inherit is not declared", () => {
  expect(describeUndeclared(JSON.parse('{"constructor":1,"__proto__":{}}'), z.object({}))).toBe(
    'Unknown arguments "constructor", "__proto__", so the tool did not run. It takes no arguments.',
  );
});

test("the message stays short, whatever is sent", () => {
  const keys = Array.from({ length: 5000 }, (_, index) => [`${index}${"x".repeat(500)}`, 1]);
  expect(describeUndeclared(Object.fromEntries(keys), line).length).toBeLessThan(1200);
});

test("a key that no option of a union declares is named", () => {
  const options = [z.object({ a: z.int().optional() }), z.object({ b: z.int().optional() })];
  expect(describeUndeclared({ by: { c: 1 } }, z.object({ by: z.union(options) }))).toBe(
    'Unknown argument "c", so the tool did not run. It takes a. That is in "by".',
  );
});

test.each([
  ["a transform", line.transform(({ sku }) => sku)],
  ["an intersection", line.and(z.object({ note: z.string().optional() }))],
  ["a preprocessed object", z.preprocess((value) => value, line)],
  ["a read-only object", line.readonly()],
  ["a strict object", line.strict()],
])("%s refuses an unknown key too, and takes its own", (_, inner) => {
  const holder = z.object({ inner });
  expect(describeUndeclared({ inner: typo }, holder)).toMatch(/^Unknown argument "inner.cuont"/);
  const given = { inner: { sku: "a", count: 2 } };
  expect(refuseUnknown(holder).parse(given)).toEqual(holder.parse(given));
});

const sku = z.object({ sku: z.string() });
test.each([
  ["a pipe that narrows", line.pipe(sku)],
  ["a pipe that adds a key", line.transform((given) => ({ ...given, more: 1 })).pipe(line)],
  ["a codec", z.codec(line, sku, { decode: (given) => given, encode: (given) => given })],
  ["an object with a fallback", sku.catch({ sku: "none" })],
])("%s reads a value as it would alone", (_, inner) => {
  const given = { inner: { sku: "a", count: 2 } };
  const holder = z.object({ inner });
  expect(refuseUnknown(holder).parse(given)).toEqual(holder.parse(given));
});

test("a schema that one tool returns and another takes is an input to the second", async () => {
  const order = z.object({ count: z.int().default(1) });
  const [output, input] = ["output", "input"].map((io) => standardOf(order, io)["~standard"]);
  await expect(input.validate({ cuont: 2 })).rejects.toThrow('Unknown argument "cuont"');
  expect(input.jsonSchema.input().required).toBeUndefined();
  expect(output.jsonSchema.output().required).toEqual(["count"]);
});

test("a schema keeps its own messages, checks and computed defaults", () => {
  let made = 0;
  const own = z.object({
    id: z.int().default(() => ++made),
    by: z.union([z.string(), line], "Name a line.").optional(),
    next: z
      .lazy(() => own)
      .refine(({ id }) => id > 0, "Too low.")
      .optional(),
  });
  const closed = refuseUnknown(own);
  expect(closed.parse({}).id).toBeLessThan(closed.parse({}).id);
  const { issues } = closed.safeParse({ by: 1, next: { id: 0 } }).error;
  expect(issues.map(({ message }) => message)).toEqual(["Name a line.", "Too low."]);
});

test("an object that contains itself through a getter is closed at every depth", () => {
  const node = z.object({
    get next() {
      return node.optional();
    },
  });
  expect(describeUndeclared({ next: { next: { nxt: {} } } }, node)).toMatch('"next.next.nxt"');
});
