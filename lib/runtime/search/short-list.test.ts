import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { connect, textOf } from "../../testing/connect.ts";
import { importAll, jsonBody, openApi } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { query } from "../../testing/reimports.ts";
import { buildProject, npm } from "../../testing/workspace.ts";
import { guessedField } from "./guessed-fields.ts";
import { bytesOf, outline } from "./outline.ts";

const ZONES = Array.from({ length: 600 }, (_, n) => `Region/City_${n}`);

test("an outline keeps every input, and takes every value that its schema takes", () => {
  const key = fc.constantFrom("a", "b", "c");
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        { type: "integer" },
        { enum: [...ZONES.slice(0, 50), 1] },
        { $ref: "#/$defs/Tree" },
      ),
      fc.record({ type: fc.constant("array"), items: tie("schema") }),
      fc.record({ oneOf: fc.array(tie("schema"), { minLength: 1, maxLength: 2 }) }),
      fc.record({ not: tie("schema") }),
      fc.record({
        properties: fc.dictionary(key, tie("schema")),
        required: fc.uniqueArray(key, { maxLength: 1 }),
        additionalProperties: fc.constantFrom(false, { type: "integer" }),
      }),
    ),
  }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, ZONES[49]),
      fc.array(tie("value"), { maxLength: 1 }),
      fc.dictionary(key, tie("value")),
    ),
  }));
  const Tree = { type: "object", properties: { a: { $ref: "#/$defs/Tree" } } };
  const takes = (rules, input) =>
    new Validator(structuredClone(rules), "2020-12").validate(input).valid;
  let taken = 0;
  const property = fc.property(
    schema,
    fc.array(value, { minLength: 10 }),
    fc.nat(400),
    (body, values, budget) => {
      const whole = { type: "object", properties: { body }, $defs: { Tree } };
      const short = outline(whole, budget);
      expect(Object.keys(short.properties)).toEqual(["body"]);
      for (const each of values.filter((candidate) => takes(whole, { body: candidate }))) {
        taken++;
        expect(takes(short, { body: each })).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(taken).toBeGreaterThan(200);
});

test.each([
  [
    { ports: [{ port: 1 }] },
    /^Unknown argument "spec.ports.0.port".* takes containerPort, name\.$/,
  ],
  [{ ports: [{ containerPort: 1, port: 1 }] }, /^none$/],
  [{ byHost: { name: { name: "a" }, port: {} } }, /^none$/],
  [{ either: { port: 1 } }, /^none$/],
  [{ next: { next: { by_host: {} } } }, /"spec.next.next" takes byHost, ports/],
])("a guess in %j", (spec, refusal) => {
  const port = { type: "object", properties: { name: {}, containerPort: {} } };
  const Spec = {
    properties: {
      ports: { type: "array", items: port },
      byHost: { type: "object", additionalProperties: port },
      either: { anyOf: [port, { type: "object" }] },
      next: { $ref: "#/$defs/Spec" },
    },
  };
  const root = { properties: { spec: { $ref: "#/$defs/Spec" } }, $defs: { Spec } };
  expect(guessedField({ spec }, root) ?? "none").toMatch(refusal);
});

describe("a server whose list would be long", () => {
  const cursor = query("from", undefined, {
    description: `Where to go on from. ${"It is opaque and expires. ".repeat(8)}Valid values are: start, or a token.`,
  });
  const fields = (count, schema) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`field${n}`, schema(n)]));
  const leaf = (n) => ({ type: "integer", description: `How many of kind ${n} there are in it.` });
  const part = (n) => ({ properties: fields(12 + n, leaf) });
  const paths = Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [
      `/clocks${n}`,
      {
        get: { operationId: `getClock${n}`, parameters: [cursor, query("zone", { enum: ZONES })] },
      },
    ]),
  );
  paths["/orders"] = {
    post: jsonBody({ properties: { order: { properties: fields(20, part) } } }),
  };
  const { project } = importAll(openApi(paths));
  let built, api, connection, tools;
  const call = (name, args) => connection.client.callTool({ name, arguments: args });

  beforeAll(async () => {
    [built, api] = await Promise.all([buildProject(project), mockApi()]);
    connection = await connect(built.dir, { env: { SHOP_BASE_URL: api.url } });
    ({ tools } = await connection.client.listTools());
  });
  afterAll(async () => {
    for (const each of [connection, api, built]) await each?.[Symbol.asyncDispose]();
  });

  test("lists them in short at the stated cost, unless its owner wants it whole", async () => {
    await npm(built.dir, "run", "typecheck");
    await npm(built.dir, "test");
    expect(compile(project).listingCost).toMatchObject({ count: 14, bytes: bytesOf(tools) });
    const whole = compile({ ...project, server: { ...project.server, wholeList: true } });
    expect(whole.listingCost.count).toBe(13);
    expect(whole.listingCost.bytes).toBeGreaterThan(5 * bytesOf(tools));
    expect(Math.max(...tools.map(({ inputSchema }) => bytesOf(inputSchema)))).toBeLessThan(5000);
    expect(tools[0].inputSchema.properties).toMatchObject({
      from: { description: "Where to go on from. … Valid values are: start, or a token." },
      zone: {
        type: "string",
        description: expect.stringMatching(/^One of 600: Region\/City_0, .* …$/),
      },
    });
    expect(tools[0].description).toContain("shop_describe_operation");
  });

  test("still takes what the list leaves out, and refuses the rest with its detail", async () => {
    await call("shop_get_clock0", { zone: ZONES[599] });
    await call("shop_create_order", { order: { field19: { field30: 1 } } });
    const refusals = [
      await call("shop_get_clock0", { zone: "Mars" }),
      await call("shop_create_order", { order: { field19: { field30: "many" } } }),
    ];
    expect(refusals.map(textOf)).toEqual([
      expect.stringContaining(ZONES[599]),
      expect.stringContaining("order.field19.field30: Invalid input: expected number"),
    ]);
    expect(api.requests).toHaveLength(2);
  });

  test("refuses a guess at a field that it did not list, and passes on any other key", async () => {
    const before = api.requests.length;
    const guess = await call("shop_create_order", { order: { field19: { Field_30: 1 } } });
    expect(textOf(guess)).toContain('"order.field19.Field_30", so the tool did not run.');
    expect(api.requests).toHaveLength(before);
    await call("shop_create_order", { order: { field19: { colour: "red" } } });
    expect(api.requests).toHaveLength(before + 1);
  });

  test("describes a tool, or one of its inputs, whole", async () => {
    const described = async (args) =>
      JSON.parse(textOf(await call("shop_describe_operation", args)));
    const { inputSchema } = await described({ name: "shop_get_clock0" });
    expect(inputSchema.properties).toMatchObject({
      from: { description: cursor.description },
      zone: { enum: ZONES },
    });
    expect(await described({ name: "shop_create_order", input: "order.field19.field30" })).toEqual(
      leaf(30),
    );
  });
});
