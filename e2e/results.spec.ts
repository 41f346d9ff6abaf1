import { readFileSync } from "node:fs";
import { test as plain } from "@playwright/test";
import { importAll, openApi } from "../lib/testing/imports.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { query } from "../lib/testing/reimports.ts";
import { dialog, finish, open } from "./import.ts";
import { choose, openTry, result, run, tab, unfold } from "./try.ts";
import {
  button,
  expect,
  expectAccessible,
  field,
  outline,
  region,
  saveProjectFile,
  select,
  test,
} from "./workbench.ts";

const properties = { data: { type: "array" }, next_cursor: { type: "string" } };
const get = {
  parameters: [query("cursor"), query("region")],
  responses: { 200: { content: { "application/json": { schema: { properties } } } } },
};
const shop = openApi({ "/cats": { get }, "/dogs": { get }, "/fish": { get } });
const { project } = importAll(shop);
const [cats, dogs, fish] = project.tools.map(({ name }) => name);
const saved = async (page) => JSON.parse(readFileSync(await saveProjectFile(page), "utf8"));

test("a bound parameter leaves every tool, and each page has its own sample reply", async ({
  page,
}) => {
  await openTry(page, project);
  await select(page, "shop");
  await field(page, "Bind a parameter").selectOption("query region");
  await expect(field(page, "Variable")).toHaveValue("SHOP_REGION");
  await field(page, "Value from").selectOption("Fixed text");
  await field(page, "Value").fill("eu");
  await page.getByLabel("Use a folder for files").check();
  await expectAccessible(page, "#editor");

  await choose(page, `Tool: ${dogs}`, { max_items: 10 });
  await unfold(page, "Sample reply");
  await field(tab(page), "Reply body").last().fill('{"data": [{"id": "last"}]}');
  await run(page);
  await expect(region(page, "HTTP requests")).toContainText("/dogs?cursor=page-2&region=eu");
  await expect(result(page)).toContainText("3 items, and no more follow");
  await expect(result(page)).toContainText("last");
  await expectAccessible(page, "#editor");
  const { settings } = await saved(page);
  expect(settings.map(({ name }) => name)).toEqual(["SHOP_BASE_URL", "SHOP_FILES_FOLDER"]);
});

test("several tools get scopes and confirmation together, and are deleted in one step", async ({
  page,
}) => {
  await openTry(page, project);
  await select(page, cats);
  await outline(page)
    .getByText(fish)
    .click({ modifiers: ["Shift"] });
  const panel = region(page, "Selected tools");
  await field(panel, "Scopes").fill("pets");
  await select(page, dogs);
  await field(panel, "Scopes").fill("pets admin");
  await field(panel, "Ask the user to confirm").check();
  await expectAccessible(page, "nav");
  expect((await saved(page)).tools.map(({ scopes, confirm }) => [scopes, confirm])).toEqual([
    [["pets", "admin"], true],
    [["pets"], undefined],
    [["pets", "admin"], true],
  ]);
  await button(panel, "Delete").click();
  expect((await saved(page)).tools.map(({ name }) => name)).toEqual([dogs]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(outline(page)).toContainText(fish);
});

plain("an address is fetched on a click, and again later", async ({ page }) => {
  await using api = await mockApi({ body: shop });
  await open(page);
  await button(page, "Import").click();
  await dialog(page).getByRole("textbox").fill(`${api.url}/openapi.json`);
  await expect(button(dialog(page), "Fetch")).toBeEnabled();
  expect(api.requests).toEqual([]);
  await button(dialog(page), "Fetch").click();
  await expect(dialog(page)).toContainText(/CORS.*save it/);

  api.answer({ body: shop, headers: { "access-control-allow-origin": "*" } });
  await button(dialog(page), "Fetch").click();
  await finish(page);
  await button(page, "Import").click();
  await button(dialog(page), "Fetch again").click();
  await expect(dialog(page)).toContainText("compared with the last import");
});
