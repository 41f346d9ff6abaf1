import fc from "fast-check";
import { expect, test } from "vitest";
import { postgres } from "./postgres.ts";

const [TEXT_ARRAY, BOX_ARRAY, BYTES, INSTANT, JSONB] = [1009, 1020, 17, 1184, 3802];
const read = (id: number, text) => postgres.readerFor(id, undefined)(text);
const options = { seed: 7, numRuns: 300 };

test("an array and bytes are read as they were bound", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", '"', "\\", "{", "}", ",", " ", "\n", "NULL"),
  });
  const items = fc.array(fc.option(text));
  fc.assert(
    fc.property(fc.oneof(items, fc.array(items)), fc.uint8Array(), (array, bytes) => {
      expect(read(TEXT_ARRAY, postgres.bind(array))).toEqual(array);
      expect(read(BYTES, postgres.bind(bytes))).toBe(Buffer.from(bytes).toString("base64"));
    }),
    options,
  );
  expect(read(TEXT_ARRAY, "[0:1]={a,NULL}")).toEqual(["a", null]);
  expect(read(BOX_ARRAY, "{(1,1),(0,0);(2,2),(1,1)}")).toEqual(["(1,1),(0,0)", "(2,2),(1,1)"]);
});

test("a number in JSON that would be rounded is given as its digits", () => {
  const kept = ["9007199254740993", "1234567890.123456789012", "-1.000000000000000001"];
  const plain = [
    "0.30000000000000004",
    "2.5000000000000000",
    "0.000000000000000012",
    "0.0000000000000000",
  ];
  expect(read(JSONB, `[${[...kept, ...plain].join()}]`)).toEqual([...kept, ...plain.map(Number)]);
});

test.each([
  ["2026-01-01 00:30:00.000001+05:45", "2025-12-31T18:45:00.000001Z"],
  ["1880-01-01 00:00:00-05:50:36", "1880-01-01T05:50:36Z"],
  ["2026-06-01 12:00:00+00", "2026-06-01T12:00:00Z"],
  ["infinity", "infinity"],
  ["0001-12-31 20:29:08-03:30:52 BC", "0001-01-01T00:00:00Z"],
  ["10000-01-01 05:44:59.999999+05:45", "9999-12-31T23:59:59.999999Z"],
  ["0044-03-15 12:00:00+00 BC", "-000043-03-15T12:00:00Z"],
])("the instant %s is %s", (text, expected) => {
  expect(read(INSTANT, text)).toBe(expected);
});
