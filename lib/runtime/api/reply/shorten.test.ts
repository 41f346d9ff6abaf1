import fc from "fast-check";
import { expect, test } from "vitest";
import { shorten } from "./shorten.ts";

test("any JSON fits its room, and is whole unless a cut is told", () => {
  const values = fc.array(fc.jsonValue(), { minLength: 1, maxLength: 60, size: "max" });
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), values),
      fc.integer({ min: 400, max: 5000 }),
      (value, room) => {
        const cuts = [];
        const text = JSON.stringify(shorten(value, room, cuts));
        expect(text.length).toBeLessThanOrEqual(room);
        expect(text === JSON.stringify(value)).toBe(cuts.length === 0);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test("an object that is really a list keeps its cursor", () => {
  const rows = Object.fromEntries(Array.from({ length: 900 }, (_, id) => [`row${id}`, { id }]));
  const cuts = [];
  expect(shorten({ ...rows, cursor: "c" }, 1000, cuts)).toMatchObject({
    row0: { id: 0 },
    cursor: "c",
  });
  expect(cuts).toMatchObject([{ total: 901, unit: "keys" }]);
});
