import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { readFragment } from "../lib/project/load/link.ts";
import { dialog, finish, open } from "./import.ts";
import { button, expect, field, paste, saveProjectFile, test } from "./workbench.ts";

test.beforeEach(async ({ page }) => {
  await open(page);
});

async function importPasted(page: Page, text: string) {
  await paste(page, text);
  await finish(page);
}

const saved = async (page: Page) => JSON.parse(readFileSync(await saveProjectFile(page), "utf8"));

const bearer = "-H 'Authorization: Bearer made-up-1'";
const call = (host: string, auth = bearer) =>
  `curl https://${host}.example/graphql ${auth} -d '{"query":"{ ${host} }"}'`;

test("a pasted command adds a tool to the API of its host, and changes no other", async ({
  page,
}) => {
  await importPasted(page, call("shop"));
  const first = await saved(page);
  for (const command of [call("cafe"), call("shop"), call("shop", "-H 'X-Api-Key: k'")])
    await importPasted(page, command);
  const { tools, apis, settings } = await saved(page);
  expect(tools[0]).toEqual(first.tools[0]);
  expect(tools).toMatchObject(
    ["shop", "cafe", "shop", "shop"].map((apiId) => ({ request: { apiId } })),
  );
  expect(apis[0].security).toEqual(first.apis[0].security);
  expect(settings).toMatchObject([
    ...first.settings,
    { default: "https://cafe.example" },
    { name: "CAFE_BEARER_TOKEN" },
    { name: "SHOP_API_KEY", required: false },
  ]);
});

test("a link holds an imported sample only while that is ticked", async ({ page }) => {
  await importPasted(page, "curl 'https://shop.example/people?by=Lovelace'");
  await button(page, "Share").click();
  async function shared() {
    await expect(field(page, "Link")).toHaveValue(/#/);
    return JSON.stringify(await readFragment(new URL(await field(page, "Link").inputValue()).hash));
  }
  const samples = dialog(page).getByRole("checkbox", { name: "Include imported samples" });
  expect(await shared()).toMatch(/^(?!.*Lovelace).*shop_get_people/);
  await samples.check();
  expect(await shared()).toContain("Lovelace");
  await samples.uncheck();
  expect(await shared()).not.toContain("Lovelace");
});

test("a command that the project already has says so", async ({ page }) => {
  const repeated = page.getByText("now makes 1 request twice");
  await importPasted(page, call("shop"));
  await importPasted(page, call("cafe"));
  await expect(repeated).toBeHidden();
  await importPasted(page, call("shop"));
  await expect(repeated).toBeVisible();
});
