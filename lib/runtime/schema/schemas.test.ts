import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { parseArguments } from "./schemas.ts";

/** The arguments as the schema is given them in the end. */
async function mendArguments(sent, by) {
  let last;
  await parseArguments(
    z.preprocess((value) => (last = value), by),
    sent,
  );
  return last;
}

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
  expect(parseArguments(schema, sent).value).toEqual(schema.safeParse(read).data);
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

test("arguments are mended for a schema with an asynchronous check", async () => {
  const slow = z.object({ count: z.int().refine(async (count) => count > 0) });
  expect(await parseArguments(slow, { count: "5" })).toEqual({ value: { count: 5 } });
});

test("a refused argument with no other reading is checked as often as an accepted one", async () => {
  const isFree = vi.fn(async (name) => name !== "taken");
  const signUp = z.object({ name: z.string().refine(isFree) });
  await parseArguments(signUp, { name: "free" });
  const accepted = isFree.mock.calls.length;
  isFree.mockClear();
  expect((await parseArguments(signUp, { name: "taken" })).issues).toHaveLength(1);
  expect(isFree).toHaveBeenCalledTimes(accepted);
});
