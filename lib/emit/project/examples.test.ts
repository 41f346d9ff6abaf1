import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { readProject } from "../../project/load/load.ts";
import { saveProject } from "../../project/format/save.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { install, npm, temporaryFolder, writeFiles } from "../../testing/workspace.ts";

const [lookup, refund] = exampleProject.tools;
const structured = (data) => ({
  content: [{ type: "text", text: JSON.stringify(data) }],
  structuredContent: data,
});
const example = (name, args, result, rest = {}) => ({
  id: name,
  name,
  arguments: args,
  result,
  ...rest,
});

const withExamples = (target, apiUrl) => ({
  ...exampleProject,
  server: { ...exampleProject.server, target },
  settings: [
    {
      id: "url",
      name: "SHOP_URL",
      description: "",
      required: true,
      secret: false,
      default: apiUrl,
    },
    { id: "key", name: "SHOP_KEY", description: "", required: true, secret: true },
  ],
  apis: [
    {
      id: "shop",
      name: "shop",
      baseUrlSetting: "url",
      credentials: [
        { id: "c", name: "key", type: "apiKey", in: "query", key: "key", valueSetting: "key" },
      ],
      security: [["c"]],
    },
  ],
  tools: [
    // The refund comes first, and would change what the lookup finds on a shared server.
    {
      ...refund,
      confirm: true,
      examples: [example("refunds", { orderId: "A-1001" }, structured({ amount: 49 }))],
    },
    {
      ...lookup,
      examples: [
        example(
          "shipped */ `${x}`",
          { orderId: "A-1001" },
          structured({ status: "shipped", eta: "2027-03-14" }),
        ),
      ],
    },
    {
      ...lookup,
      id: "stock",
      name: "orders_stock",
      output: undefined,
      behaviour: "http",
      request: {
        apiId: "shop",
        method: "GET",
        path: "/stock/{id}",
        parameters: [{ id: "p", in: "path", name: "id", input: "orderId" }],
      },
      examples: [
        example(
          "in stock",
          { orderId: "A/1" },
          { content: [{ type: "text", text: '{"left":3}' }] },
          {
            http: [
              {
                request: "GET /stock/A%2F1?key=stand-in-value",
                status: 200,
                headers: { "content-type": "application/json" },
                body: '{"left": 3}',
              },
            ],
          },
        ),
      ],
    },
  ],
  resources: [
    {
      ...exampleProject.resources[1],
      examples: [
        example("missing", { orderId: "B 2" }, { error: 'No order "B 2". Ids look like A-1001.' }),
      ],
    },
  ],
});

const fileOf = (project, path) =>
  compile(project)
    .files.find((file) => file.path === path)
    ?.text();

describe.each(["sdk-2", "sdk-1"])("on %s", (target) => {
  test("examples pass without the network, and fail when their handler breaks", async () => {
    await using api = await mockApi();
    await using folder = await temporaryFolder();
    await writeFiles(folder.dir, compile(withExamples(target, api.url)).files);
    await install(folder.dir);
    await npm(folder.dir, "run", "typecheck");
    expect(await npm(folder.dir, "test")).toContain("orders_stock: in stock");

    // It reaches for the listener in two ways, and then answers wrongly.
    const handler = join(folder.dir, "src/handlers/tools/orders_lookup.ts");
    const reach = `import { get } from "node:http";
      await fetch("${api.url}").catch(() => {});
      await new Promise((done) => get("${api.url}", done).on("error", done)).catch(() => {});\n`;
    await writeFile(
      handler,
      reach +
        (await readFile(handler, "utf8")).replace("{ status, eta };", '{ status: "pending" };'),
    );
    const failure = await npm(
      folder.dir,
      "exec",
      "--",
      "tsx",
      "--test",
      "--test-reporter=tap",
      "--test-name-pattern=shipped",
      "test/examples.test.ts",
    ).catch((error) => error.message);
    expect(failure).toMatch(/not ok \d+ - orders_lookup: shipped[^]*pending/);
    expect(api.requests).toEqual([]);
  });
});

test("examples are saved, and shown in the README", () => {
  const project = withExamples("sdk-2", "https://shop.invalid");
  expect(readProject(saveProject(project))).toEqual({
    ok: true,
    value: JSON.parse(JSON.stringify(project)),
  });
  const readme = fileOf(project, "README.md");
  expect(readme).toContain(
    '### `orders_refund`: refunds\n\n```json\n{\n  "orderId": "A-1001"\n}\n```\n\nAnswers:\n\n```json\n{\n  "amount": 49\n}',
  );
  expect(readme).toContain("Read `orders://B%202`.\n\nFails with:");
});

test("a project without examples has none of their files", () => {
  expect(
    compile(exampleProject).files.filter(({ path }) =>
      /example\w*\.(test\.)?ts|outcome/.test(path),
    ),
  ).toEqual([]);
});

test("an example that no longer fits its tool is a warning", () => {
  const codesWith = (args, result) =>
    compile({
      ...exampleProject,
      tools: [{ ...lookup, examples: [example("old", args, result)] }, refund],
    }).problems.map(({ code }) => code);
  expect(codesWith({ id: "A-1001" }, { content: [] })).toEqual(["example-arguments"]);
  expect(codesWith({ orderId: "A-1001" }, { content: [] })).toEqual([]);
  expect(codesWith({}, { isError: true })).toEqual([]);
});
