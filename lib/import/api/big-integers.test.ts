import { expect, test } from "vitest";
import { int64, stringifyJson } from "../../runtime/api/json.ts";
import { accepts } from "../../schema/validate.ts";
import { importAll, jsonBody, openApi, valueOf } from "../../testing/imports.ts";
import { pasteSchema } from "../paste-schema.ts";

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
  `{"type": "integer", "enum": [1.0, ${BIG}.0]}`,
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

const rootOf = {
  "a pasted schema": (text) => valueOf(pasteSchema(text, { root: "input" })).schema,
  "a tool list": (text) =>
    importAll(`{"tools": [{"name": "a", "inputSchema": ${text}}]}`).project.tools[0].input,
};

test.each(Object.entries(rootOf))("%s keeps every digit", (_source, read) => {
  const { fields } = read(`{"type": "object", "properties": {
    "choice": {"type": "integer", "enum": [1, ${BIG}], "default": ${BIG}},
    "fixed": {"const": ${BIG}},
    "free": {"default": ${BIG}}
  }}`);
  for (const { schema } of fields.slice(0, 2)) {
    const takes = (value) => accepts(schema, value, () => undefined);
    expect([BIG, Number(BIG)].map(takes)).toEqual([true, false]);
  }
  expect(fields.map(({ schema }) => schema.default)).toEqual([BIG, undefined, BIG]);
});

test("a default that its integer cannot hold is reported with its own digits", () => {
  const { schema, notes } = valueOf(pasteSchema(`{"type": "integer", "default": ${BIG}}`));
  expect(schema).toEqual({ type: "integer" });
  expect(notes).toMatchObject([{ message: expect.stringContaining(BIG) }]);
});

test("a sample's keys are not keywords", () => {
  const { schema } = valueOf(pasteSchema(`{"const": ${BIG}}`, { kind: "sample" }));
  expect(schema.fields).toMatchObject([{ name: "const", schema: { type: "number" } }]);
});

test("digits are sent as numbers at any depth of schemas that contain each other", () => {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const schemas = {
    Team: {
      properties: {
        id: { type: "integer", format: "int64" },
        teams: { type: "array", items: ref("Team") },
        lead: ref("User"),
      },
    },
    User: { properties: { id: { type: "string" }, boss: ref("User"), team: ref("Team") } },
  };
  const post = jsonBody({ properties: { team: ref("Team"), user: ref("User") } });
  const { tools } = importAll(openApi({ "/a": { post } }, { components: { schemas } })).project;
  const [toTeam, toUser] = tools[0].request.parameters.map(({ bigIntegers }) => bigIntegers);

  const team = (depth, id) =>
    depth === 0 ? { id } : { id, teams: [team(depth - 1, id)], lead: user(depth - 1, id) };
  const user = (depth, id) => ({ id: BIG, boss: { id: BIG, team: team(depth, id) } });
  expect(stringifyJson(int64(team(5, BIG), ...toTeam))).toBe(stringifyJson(team(5, BigInt(BIG))));
  expect(stringifyJson(int64(user(5, BIG), ...toUser))).toBe(stringifyJson(user(5, BigInt(BIG))));
});
