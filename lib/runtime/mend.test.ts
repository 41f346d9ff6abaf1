import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { mendArguments, parseMended } from "./mend.ts";

const schema = z.object({
  count: z.int().min(1).optional(),
  limit: z.number().default(10),
  flag: z.boolean().optional(),
  text: z.string().optional(),
  either: z.union([z.string(), z.number()]).optional(),
  note: z.number().nullable().optional(),
  tags: z.array(z.int()).optional(),
});

test.each([
  [
    { count: " 5 ", flag: "false", tags: "[1]" },
    { count: 5, flag: false, tags: [1] },
  ],
  [{ count: null, limit: null, text: null, note: null }, { note: null }],
  [
    { note: "null", flag: "null", text: "null" },
    { note: null, text: "null" },
  ],
  [
    { either: "5", text: "[1]", count: "2" },
    { either: "5", text: "[1]", count: 2 },
  ],
  [
    { count: "0", limit: "1e999", flag: "true" },
    { count: "0", limit: "1e999", flag: true },
  ],
])("%j is read as %j", async (sent, read) => {
  expect(await mendArguments(sent, schema)).toStrictEqual(read);
  expect(parseMended(sent, schema).data).toEqual(schema.safeParse(read).data);
});

test.each([
  { count: "" },
  { count: "007" },
  { count: "9007199254740993" },
  { flag: "1" },
  { tags: '["1"]' },
  { text: 5 },
])("%j has no valid reading, and stays as it is", async (sent) => {
  expect(await mendArguments(sent, schema)).toStrictEqual(sent);
});

test("null for a required input stays, so that the error speaks of it", async () => {
  expect(await mendArguments({ id: null }, z.object({ id: z.string() }))).toEqual({ id: null });
});

test("a valid value is never changed, and a changed one is valid", async () => {
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.json({ maxDepth: 1 }));
  const keys = Object.keys(schema.shape);
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...keys), value), async (sent) => {
      const mended = await mendArguments(sent, schema);
      for (const key of keys) {
        const isValid = (each) => schema.shape[key].safeParse(each).success;
        expect(
          Object.is(mended[key], sent[key]) || (!isValid(sent[key]) && isValid(mended[key])),
        ).toBe(true);
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
