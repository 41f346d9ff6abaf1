import fc from "fast-check";
import { expect, test } from "vitest";
import { editsBetween } from "./text-edits.ts";

function edited(old: string, next: string) {
  const lines = old.split("\n");
  const offset = (line, column) =>
    lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  return editsBetween(lines, next).reduceRight(
    (text, { range, text: put }) =>
      text.slice(0, offset(range.startLineNumber, range.startColumn)) +
      put +
      text.slice(offset(range.endLineNumber, range.endColumn)),
    old,
  );
}

test("the edits turn any text into any other", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "😀", "😁") });
  const property = fc.property(text, text, (old, next) => {
    expect(edited(old, next)).toBe(next);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a rename touches only the letters that differ", () => {
  const edits = editsBetween(
    ["id: z.string(),", "other,", "send(id);"],
    "ids: z.string(),\nother,\nsend(ids);",
  );
  expect(edits.map(({ range, text }) => [range.startLineNumber, range.startColumn, text])).toEqual([
    [1, 3, "s"],
    [3, 8, "s"],
  ]);
});
