import { expect, test } from "vitest";
import { importAll } from "../../testing/imports.ts";

const raw = '{\n // a comment\n "name": "{{name}}", "count": {{count}},\n}';
const collection = {
  info: { name: "Shop", description: "Use the token made-up-1234." },
  variable: [
    { key: "base", value: "https://shop.test/v1" },
    { key: "token", value: "made-up-1234" },
    { key: "tenant", value: "north" },
  ],
  auth: { type: "bearer", bearer: [{ key: "token", value: "{{token}}" }] },
  item: [
    {
      name: "Orders",
      item: [
        {
          name: "Get order",
          request: {
            header: [
              { key: "X-Tenant", value: "{{tenant}}" },
              { key: "X-Off", value: "1", disabled: true },
            ],
            url: {
              raw: "{{base}}/orders/:id",
              query: [{ key: "full", value: "true", disabled: true }],
              variable: [{ key: "id", description: "The order." }],
            },
          },
        },
        {
          name: "Add order",
          request: { method: "POST", url: "{{base}}/orders", body: { mode: "raw", raw } },
        },
        {
          name: "Add scan",
          request: {
            method: "POST",
            url: { host: ["{{base}}"], path: ["orders"] },
            auth: { type: "apikey", apikey: { key: "X-Site", value: "other-5678" } },
            body: { mode: "formdata", formdata: [{ key: "scan", type: "file" }] },
          },
        },
      ],
    },
    { name: "Status", request: { url: "{{base}}/status", auth: { type: "noauth" } } },
    { name: "Draft", request: {} },
  ],
};

test("each request becomes a tool, even two with one method and path", () => {
  const { project, notes } = importAll(collection);
  const tools = project.tools.map(({ id, name, input }) => [
    id,
    name,
    input.fields.map((field) => field.name).join(),
  ]);
  expect(tools).toEqual([
    ["GET /orders/{id}", "shop_get_order", "id,full"],
    ["POST /orders", "shop_add_order", "name,count"],
    ["POST /orders (2)", "shop_add_scan", "scan,scan_filename"],
    ["GET /status", "shop_status", ""],
  ]);
  expect(project.tools[0].request.parameters).toContainEqual(
    expect.objectContaining({ name: "X-Tenant", value: "north" }),
  );
  expect(notes).toContainEqual({ kind: "skipped", where: "Draft", message: "It has no URL." });
});

test("authentication is inherited, and its values appear nowhere", () => {
  const imported = importAll({ collection });
  expect(imported.project.settings.map(({ name }) => name)).toEqual([
    "SHOP_BASE_URL",
    "SHOP_TOKEN",
    "SHOP_SITE",
  ]);
  expect(imported.project.tools.map(({ request }) => request.security)).toEqual([
    undefined,
    undefined,
    [["Site"]],
    [],
  ]);
  expect(JSON.stringify(imported)).not.toMatch(/made-up-1234|other-5678/);
});

test("secrets in variables stay out, whatever the variables are called", () => {
  const variable = [
    { key: "hook", value: "https://a.test/hooks/Zq8madeUp41xTheValue77ab" },
    { key: "site", value: "north-5678", type: "secret" },
  ];
  const request = {
    method: "POST",
    url: "{{hook}}",
    header: [{ key: "X-Site", value: "{{site}}" }],
  };
  const imported = importAll({ info: {}, variable, item: [{ request }] });
  expect(JSON.stringify(imported)).not.toMatch(/Zq8madeUp|north-5678/i);
  expect(imported.project.tools[0]).toMatchObject({
    input: { fields: [] },
    request: { path: "/hooks/{key}" },
  });
});

test("a base URL that only an environment defines is a required setting", () => {
  const [setting] = importAll({ ...collection, variable: [] }).project.settings;
  expect(setting).toEqual({
    id: "SHOP_BASE_URL",
    name: "SHOP_BASE_URL",
    description: "The API's base URL.",
    required: true,
    secret: false,
  });
});
