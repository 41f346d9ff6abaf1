import fc from "fast-check";
import { expect, test } from "vitest";
import { regexes } from "zod";
import { listsPlainly } from "../../plan/schema-needs.ts";
import { jsonSchemaChecker } from "../../runtime/schema/json-schema.ts";
import { listSchema } from "../../runtime/schema/list-schema.ts";
import { withEveryOption } from "../../runtime/schema/output-unions.ts";
import { isUnknownKey, listPlain, refuseUnknown } from "../../runtime/schema/schemas.ts";
import { lookupIn } from "../../schema/lookup.ts";
import type { Schema } from "../../schema/types.ts";
import { parseValue } from "../../schema/validate.ts";
import { fields } from "../projects/items.ts";
import { arbitrarySchema, emittedZod, namedSchemas, valueNear } from "../projects/schemas.ts";

const lookup = lookupIn(namedSchemas);

const cases = arbitrarySchema()
  .map((schema): Schema => ({ type: "object", fields: [{ id: "a", name: "a", schema }] }))
  .chain((root) => fc.tuple(fc.constant(root), fc.array(valueNear(root), { minLength: 12 })));

/** The listing names base64 in a keyword that validators take for a remark. */
const assertingBase64 = (listing: object) =>
  JSON.parse(JSON.stringify(listing), (_key, node) =>
    node?.contentEncoding === "base64"
      ? { ...node, allOf: [{ pattern: regexes.base64.source }] }
      : node,
  );

test("the test box, the emitted Zod and the listed JSON Schema accept the same values", () => {
  const verdicts = { true: 0, false: 0, undeclared: 0 };
  fc.assert(
    fc.property(cases, ([root, values]) => {
      const zod = emittedZod(root);
      const listed = jsonSchemaChecker(assertingBase64(listSchema(zod, "input")));
      const listedOutput = jsonSchemaChecker(listSchema(zod, "output"));
      for (const value of values) {
        const { issues, parsed } = parseValue(value, root, lookup);
        const { success, data } = zod.safeParse(value);
        verdicts[`${success}`]++;
        expect({
          value,
          box: issues.length === 0,
          listing: listed(value).length === 0,
        }).toEqual({ value, box: success, listing: success });
        if (!success) continue;
        expect(JSON.stringify(data)).toBe(JSON.stringify(parsed));
        const asInput = parseValue(value, root, lookup, "part");
        const isRefused = asInput.issues.length > 0;
        const served = refuseUnknown(zod).safeParse(value);
        expect(served.error?.issues.some(isUnknownKey) ?? false).toBe(isRefused);
        if (isRefused) verdicts.undeclared++;
        // Clients check a result against the listed output schema, after the server has parsed it twice.
        expect(zod.safeParse(data).success ? listedOutput(data) : []).toEqual([]);
        const output = withEveryOption(zod).safeParse(value).data;
        expect(zod.safeParse(output).success ? listedOutput(output) : []).toEqual([]);
        if (isRefused) continue;
        expect(JSON.stringify(served.data)).toBe(JSON.stringify(asInput.parsed));
      }
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(1200);
  expect(verdicts.undeclared).toBeGreaterThan(30);
});

test.each(["input", "output"])("a plain %s is listed the same without the full listing", (io) => {
  const roots = fc.sample(cases, { seed: 1, numRuns: 600 }).map(([root]) => root);
  const plain = roots.filter((root) => listsPlainly(root, io)).map((root) => emittedZod(root));
  for (const zod of plain) expect(listPlain(zod, io)).toEqual(listSchema(zod, io));
  expect(plain.length).toBeGreaterThan(50);
});

const withDefault: Schema = { type: "string", default: "x" };
test.each<Schema>([
  { type: "any" },
  { type: "raw", jsonSchema: { not: { type: "number" } } },
  { type: "union", options: [{ type: "boolean" }, { type: "any" }] },
])("a later option's default is filled in after %j", (first) => {
  const root = fields({ a: { type: "union", options: [first, withDefault] } });
  const zod = emittedZod(root);
  expect([zod.parse({}), parseValue({}, root, lookup).parsed]).toEqual([{ a: "x" }, { a: "x" }]);
  expect(zod.parse({ a: null })).toEqual({ a: null });
  expect(listSchema(zod, "input").required).toBeUndefined();
  expect(listSchema(zod, "output")).toMatchObject({ required: ["a"] });
});
