import { expect, test } from "vitest";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { inputFrom } from "../../runtime/askr/from-zod.ts";
import { parseValue } from "../../schema/validate.ts";
import { connect, textOf } from "../connect.ts";
import { codeTool, fields } from "../projects/items.ts";
import { emittedZod } from "../projects/schemas.ts";
import { buildProject, npm } from "../workspace.ts";

const text = { type: "string" };
// Each of the first two options fits values that are meant for a later one.
const options = [
  fields({ name: text }),
  fields({ "id?": text }),
  fields({ name: text, email: text }),
];
const input = fields({ to: { type: "array", items: { type: "union", options } } });
const valid = { to: [{ name: "a", email: "b" }, { name: "a" }, { id: "1" }] };
const misspelled = { to: [{ name: "a", email: "b" }, { di: "1" }] };

test.each(sdkTargets)("a union's later option gets the keys it declares on %s", async (target) => {
  const empty = emptyProject("mail-mcp-server");
  const tools = [codeTool("mail_send", "return JSON.stringify(input);", { input })];
  await using built = await buildProject({ ...empty, server: { ...empty.server, target }, tools });
  await npm(built.dir, "run", "typecheck");
  await using connection = await connect(built.dir, { client: target });
  const call = async (args) =>
    textOf(await connection.client.callTool({ name: "mail_send", arguments: args }));
  expect(await call({ ...valid, toolCallId: "1" })).toBe(JSON.stringify(valid));
  expect(await call(misspelled)).toMatch(/^Unknown argument "to.1.di"/);
  expect(await call({ to: [{ name: "a" }] })).toBe('{"to":[{"name":"a"}]}');
});

test("so it does on Askr, and in the test box", () => {
  const forAskr = inputFrom(emittedZod(input));
  expect(forAskr.safeParse(valid)).toEqual({ success: true, data: valid });
  expect(forAskr.safeParse(misspelled).success).toBe(false);
  expect(parseValue(valid, input, () => undefined, "arguments")).toEqual({
    issues: [],
    parsed: valid,
  });
});
