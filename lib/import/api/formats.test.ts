import { expect, test } from "vitest";
import { listedSchema } from "../../emit/registrations/listing.ts";
import { jsonSchemaChecker } from "../../runtime/schema/json-schema.ts";
import { importAll, jsonBody, openApi } from "../../testing/imports.ts";
import { emittedZod } from "../../testing/projects/schemas.ts";

/** What the printed Zod says of a value, after a host has checked it against the listing. */
function refusal(schema: object, value: unknown): string | undefined {
  const body = jsonBody({ type: "object", properties: { a: schema } });
  const { project } = importAll(openApi({ "/things": { post: body } }));
  const { input } = project.tools[0]!;
  const [byHost] = jsonSchemaChecker(listedSchema(input, project.schemas, "input"))({ a: value });
  return byHost?.message ?? emittedZod(input).safeParse({ a: value }).error?.issues[0]?.message;
}

test.each([
  ["date-time", ["2027-01-02T10:00:00", "2027-01-02 10:00+0100", "2027-01-02"], "yesterday", "T09"],
  ["date", ["2027-01-02T10:00:00Z", "20270102"], "3 days ago", "2027-03-14"],
  ["time", ["09:30", "9:30 PM"], "noon", "09:30:00"],
  ["duration", ["3600s", "P1W2D", "00:05:00"], "forever", "P1D"],
  ["uuid", ["3F2B8C1E5D4A4B6F9A7C0E1D2C3B4A59"], "my-page", "3f2b8c1e-"],
  ["email", ["root@localhost", "jörg@münchen.example"], "ada", "@example.com"],
  ["uri", ["/orders/1", "example.com", "https://a.test/{id}"], "my page", "https://"],
  ["ipv4", ["10.0.0.0/8"], "home", "192.0.2.1"],
  ["ipv6", ["fe80::1%eth0"], "home", "2001:db8"],
  ["byte", ["SGVsbG8", "a-b_\r\nc"], "Hello, world", "SGVsbG8="],
])("an imported %s refuses only text of another kind", (format, taken, refused, example) => {
  const schema = { type: "string", format };
  for (const value of ["", ...taken]) expect(refusal(schema, value)).toBeUndefined();
  expect(refusal(schema, refused)).toContain(example);
});

test("so it is inside what stays JSON Schema", () => {
  const stamp = { type: "string", format: "date-time" };
  const list = (items: object) => ({ type: "array", items, contains: { type: "string" } });
  expect(refusal(list(stamp), ["2027-01-02T10:00:00"])).toBeUndefined();
  const either = { oneOf: [stamp, { type: "string", format: "date" }] };
  expect(refusal(list(either), ["2027-01-02"])).toBeUndefined();
  expect(refusal({ type: "string", not: { format: "email" } }, "ada")).toBeUndefined();
});

test("a default of another kind shows that the API takes any text", () => {
  expect(refusal({ type: "string", format: "date-time", default: "now" }, "now")).toBeUndefined();
});

test("the listing names the format, and a chosen format stays strict", () => {
  const schema = { type: "string", format: "date-time", description: "Since." } as const;
  const fields = [{ id: "a", name: "a", schema: { ...schema, lenient: true } }];
  expect(listedSchema({ type: "object", fields }, [], "input").properties).toEqual({
    a: { type: "string", description: "Since. Format: date-time." },
  });
  expect(emittedZod(schema).safeParse("2027-01-02T10:00:00").success).toBe(false);
});
