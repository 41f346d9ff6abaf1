import { expect, test } from "vitest";
import { accepts } from "../../schema/validate.ts";
import { importAll, jsonBody, openApi } from "../../testing/imports.ts";

const BIG = "9007199254740993";

function imported(schema, start = "") {
  const description = openApi({ "/a": { post: jsonBody({ properties: { v: "SCHEMA" } }) } });
  const text = start + JSON.stringify(description, null, "\t").replace('"SCHEMA"', schema);
  const [{ input, request }] = importAll(text).project.tools;
  const takes = (value) => accepts(input.fields[0].schema, value, () => undefined);
  return { takes, bigIntegers: request.parameters[0].bigIntegers };
}

test.each([
  `{"type": "integer", "enum": [1, ${BIG}]}`,
  `{"type": "integer", "enum": ["${BIG}"]}`,
  `{"type": "integer", "format": "int64", "const": ${BIG}}`,
  `{"const": ${BIG}}`,
  `{"enum": [-${BIG},${BIG}]}`,
  `{"type": "integer", "oneOf": [{"const": 1, "title": "One"}, {"const": ${BIG}, "title": "All"}]}`,
])("%s takes the exact digits, and sends them as a number", (schema) => {
  for (const start of ["", "--- # YAML\n"]) {
    const { takes, bigIntegers } = imported(schema, start);
    expect([BIG, Number(BIG), "9007199254740992"].map(takes)).toEqual([true, false, false]);
    expect(bigIntegers).toEqual([[]]);
  }
});

test("short choices stay numbers, and a string's choices stay text", () => {
  expect(imported(`{"type": "integer", "enum": [1, ${BIG}]}`).takes(1)).toBe(true);
  const { takes, bigIntegers } = imported(`{"type": "string", "enum": [${BIG}]}`);
  expect([takes(BIG), bigIntegers]).toEqual([true, undefined]);
});
