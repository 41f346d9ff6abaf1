import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { connect, textOf } from "../connect.ts";
import { codeTool, fields, messagePrompt } from "../projects/items.ts";
import { buildProject, npm } from "../workspace.ts";

const prompt = (name, reply) =>
  messagePrompt(name, "", { behaviour: "code", code: `export default () => (${reply});` });

const output = fields({
  status: { type: "enum", values: ["a\n*/\u2028b", "c"] },
  "first name?": { type: "string" },
  total: { type: "number" },
  lines: { type: "array", items: { type: "string" } },
});
const unwritten = codeTool("orders_new", "", { code: undefined, output });
const stub = compile({ ...exampleProject, tools: [unwritten] }).handlerOf(unwritten.id)?.text ?? "";

const dated = codeTool(
  "orders_today",
  `const began = Date.now();
  while (Date.now() < began + 30) await new Promise((done) => setTimeout(done, 10));
  const now = new Date();
  return [now.toISOString(), now.getHours(), now.toLocaleDateString(), (1234.5).toLocaleString(),
    new Intl.DateTimeFormat().format(), now.toLocaleTimeString("en-US")].join("|");`,
  {
    examples: [
      {
        id: "saved",
        name: "saved",
        arguments: {},
        conditions: { time: "2020-02-29T20:00:00.000Z", timeZone: "Asia/Tokyo", locale: "de-DE" },
        result: {
          content: [
            {
              type: "text",
              text: "2020-02-29T20:00:00.030Z|5|1.3.2020|1.234,5|1.3.2020|5:00:00 AM",
            },
          ],
        },
      },
    ],
  },
);

test("stubs, prompts' replies and dated examples work in a built server", async () => {
  const followed = stub.replace(/^ {2}\/\/ (?=return| {2}|};)/gm, "").replace(/throw .*/, "");
  await using built = await buildProject({
    ...exampleProject,
    server: { ...exampleProject.server, description: "Half \ud83d, and \\ud83d" },
    tools: [unwritten, { ...unwritten, id: "done", name: "orders_done", code: followed }, dated],
    prompts: [
      prompt("text", '"Hello"'),
      prompt("mixed", '["Hello", { role: "assistant" as const, content: "Hi" }]'),
      prompt("wrong", "{ text: 1 } as any"),
    ],
  });
  await npm(built.dir, "run", "typecheck");
  expect(await npm(built.dir, "test")).toContain("orders_today: saved");

  await using connection = await connect(built.dir);
  const { client } = connection;
  const refused = await client.callTool({ name: "orders_new", arguments: {} });
  expect([refused.isError, textOf(refused)]).toEqual([true, "orders_new is not implemented yet."]);
  const done = await client.callTool({ name: "orders_done", arguments: {} });
  expect(done.structuredContent).toMatchObject({ "first name": "…", total: 0, lines: [] });

  const said = (role, text) => ({ role, content: { type: "text", text } });
  expect((await client.getPrompt({ name: "text" })).messages).toEqual([said("user", "Hello")]);
  expect((await client.getPrompt({ name: "mixed" })).messages).toEqual([
    said("user", "Hello"),
    said("assistant", "Hi"),
  ]);
  await expect(client.getPrompt({ name: "wrong" })).rejects.toThrow("must return text, or a list");
});
