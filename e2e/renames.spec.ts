import { readFileSync } from "node:fs";
import { connect } from "../lib/testing/connect.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { objectOf } from "../lib/testing/projects/trees.ts";
import { downloadAndBuild } from "./built.ts";
import { codeTool, result, tab, withTools } from "./try.ts";
import {
  button,
  expect,
  field,
  openProjectFile,
  outline,
  paste,
  region,
  saveProjectFile,
  select,
  test,
} from "./workbench.ts";

const saved = async (page) => JSON.parse(readFileSync(await saveProjectFile(page), "utf8"));
const text = { type: "string" };

async function tryTool(page, input, code) {
  await page.goto("./");
  await openProjectFile(page, withTools([codeTool("shop_greet", code, { input })]));
  await select(page, "shop_greet");
  await page.getByRole("tab", { name: "Try" }).click();
}

test("a fix that renames a field reaches the handler, and keeps what was typed", async ({
  page,
}) => {
  const code = 'export default (input) => "Hello " + input["first-name"];';
  await tryTool(page, objectOf({ "first-name": text }), code);
  await field(tab(page), "first-name").fill("Ada");
  await button(region(page, "Input"), "Rename to first_name").click();
  await expect(field(tab(page), "first_name")).toHaveValue("Ada");
  await button(tab(page), "Run").click();
  await expect(result(page)).toContainText("Hello Ada");
});

test("Try follows a nested field's rename and its undo", async ({ page }) => {
  const code = 'export default ({ to }) => "Sent to " + to.city;';
  await tryTool(page, objectOf({ to: objectOf({ city: text }) }), code);
  await field(tab(page), "city").fill("Oslo");
  await field(region(page, "Input"), "Field name").last().fill("town");
  await expect(field(tab(page), "town")).toHaveValue("Oslo");
  await button(tab(page), "Run").click();
  await expect(result(page)).toContainText("Sent to Oslo");
  await button(page, "Undo").click();
  await expect(field(tab(page), "city")).toHaveValue("Oslo");
});

test("a module's imports follow through an empty name and an undo", async ({ page }) => {
  await page.goto("./");
  await select(page, "orders");
  await field(page, "Name").clear();
  await select(page, "orders_lookup");
  await field(page, "Title").fill("Look up");
  await button(page, "Undo").click();
  await outline(page)
    .getByText(/unnamed/i)
    .click();
  await field(page, "Name").fill("store");
  await button(page, "Undo").click();
  await field(page, "Name").fill("books");
  await expect(outline(page)).not.toContainText("Left out");
  expect((await saved(page)).tools[0].code.join("\n")).toContain('"../shared/books.js"');
});

test("a setting that is renamed before the parser has loaded is followed", async ({ page }) => {
  const code = (name) =>
    `export default (user, { settings }) => [settings.${name}, user.settings.theme];`;
  await page.goto("./");
  await openProjectFile(page, {
    ...withTools([codeTool("shop_look", code("theme"))]),
    settings: [{ id: "s", name: "theme", required: false, secret: false }],
  });
  await expect(page.getByText("Saved", { exact: false }).first()).toBeVisible();

  let resolve;
  const isTyped = new Promise((done) => (resolve = done));
  await page.route("**/*.js", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("UnexpectedTokenUnaryExponentiation")) await isTyped;
    await route.fulfill({ response });
  });
  await page.reload();
  await page
    .getByRole("group", { name: "setting theme" })
    .getByRole("textbox")
    .first()
    .fill("SKIN");
  resolve();
  await select(page, "shop_look");
  await expect(field(page, "Own code")).toBeChecked();
  expect((await saved(page)).tools.at(-1).code).toBe(code("SKIN"));
  await page.unrouteAll({ behavior: "wait" });
});

test("a look at HTTP changes nothing, and a repeated name is blamed on the edited tool", async ({
  page,
}) => {
  await page.goto("./");
  const before = await saved(page);
  await select(page, "orders_refund");
  await field(page, "HTTP request").check();
  await field(page, "Own code").check();
  expect(await saved(page)).toEqual(before);

  await select(page, "orders_lookup");
  await field(page, "Name").fill("orders_refund");
  await expect(field(page, "Name")).toHaveAttribute("aria-invalid", "true");
});

test("a pasted URL is sent as it was pasted, with its key from a setting", async ({ page }) => {
  test.setTimeout(240_000);
  const key = "Zq7Lm2Xc9Vb4Nn8Kj3Hg6Fd1Sa5Pw";
  await using api = await mockApi({ body: {} });
  await page.goto("./");
  await button(page, "Add tool").click();
  await field(page, "Name").fill("orders_weather");
  await field(page, "HTTP request").check();
  await field(page, "Path").focus();
  await paste(page, `${api.url}/v1/cities/:id?api_key=${key}&units=metric`);
  await expect(field(page, "Path")).toHaveValue("/v1/cities/{id}");
  await expect(field(page, "Base URL")).toHaveValue(api.url);
  await expect(page.getByText("set ORDERS_API_KEY")).toBeVisible();
  expect(JSON.stringify(await saved(page))).not.toContain(key);

  await using built = await downloadAndBuild(page);
  await using connection = await connect(built.dir, { env: { ORDERS_API_KEY: key } });
  await connection.client.callTool({ name: "orders_weather", arguments: { id: "oslo" } });
  expect(api.requests.map(({ url }) => url)).toEqual([
    `/v1/cities/oslo?api_key=${key}&units=metric`,
  ]);
});
