import { readFileSync } from "node:fs";
import type { BrowserContext, Page } from "@playwright/test";
import JSZip from "jszip";
import { TRACKER_SCHEMA } from "../lib/testing/services/graphql.ts";
import { dialog, drop, fileWith, finish, open } from "./import.ts";
import { result, run } from "./try.ts";
import {
  button,
  chooseFromMenu,
  downloaded,
  downloadZip,
  expect,
  field,
  outline,
  region,
  select,
  test,
  writeCode,
} from "./workbench.ts";

const holdsPackage = (script: string) => script.includes("Unexpected single quote character");

/** Gives the scripts so far that hold the package. It answers none of them before `held` settles. */
async function watchPackage(context: BrowserContext, held?: Promise<unknown>) {
  const fetched: string[] = [];
  await context.route(/\.js$/, async (route) => {
    const script = await (await route.fetch()).text();
    if (holdsPackage(script)) {
      fetched.push(new URL(route.request().url()).pathname);
      await held;
    }
    await route.continue();
  });
  return fetched;
}

async function toolsIn(zip: string) {
  const files = (await JSZip.loadAsync(readFileSync(zip))).file(/src\/tools\//);
  return (await Promise.all(files.map((file) => file.async("string")))).join("\n");
}

const choose = (page: Page, name: string) => page.getByRole("radio", { name }).check();

test.afterEach(({ context }) => context.unrouteAll({ behavior: "ignoreErrors" }));

test("a project without GraphQL fetches none of it", async ({ page, context }) => {
  const fetched = await watchPackage(context);
  await open(page);
  await drop(page, fileWith("pets.txt", "curl http://127.0.0.1:9/pets --json '{\"query\":1}'"));
  await finish(page);
  await page.getByRole("tab", { name: "Try" }).click();
  await run(page);
  await expect(result(page)).toBeVisible();
  await outline(page).locator("button.row[title]").last().click();
  await button(page, "GraphQL").click();
  await expect(page.getByText("No schema.")).toBeVisible();
  await downloadZip(page);
  await button(page, "Share").click();
  await expect(field(page, "Link")).toHaveValue(/#project=/);
  await page.reload();
  await page.waitForLoadState("networkidle");
  expect(fetched).toEqual([]);

  await drop(page, fileWith("tracker.graphql", TRACKER_SCHEMA));
  await expect(dialog(page)).toContainText("4 of 6 selected");
  expect(fetched).toEqual(["/workers/graphql.js", expect.stringContaining("/_next/")]);
});

test("edits go on while the package is on its way, and then the network may go", async ({
  page,
  context,
}) => {
  let release;
  await watchPackage(context, new Promise((resolve) => (release = resolve)));
  await open(page);
  await select(page, "orders_lookup");
  await choose(page, "GraphQL operation");
  await field(page, "Description").first().fill("Typed meanwhile.");
  for (const step of ["Undo", "Undo", "Redo", "Redo"]) await button(page, step).click();
  await expect(page.getByText("has no query or mutation yet").first()).toBeVisible();
  const inWorker = context.waitForEvent("requestfinished", (it) => it.url().endsWith("graphql.js"));
  release();
  await inWorker;

  await field(page, "Endpoint").fill("http://127.0.0.1:9/graphql");
  await writeCode(page, "Query or mutation", "query ($key: ID!) { order(id: $key) { state } }");
  await expect(region(page, "Input")).toContainText("key");
  await context.setOffline(true);
  await context.route(/^http/, (route) => route.abort());
  expect(await toolsIn(await downloadZip(page))).toMatch(/order\(id: \$key\).*Typed meanwhile/s);
  await button(page, "Share").click();
  await expect(field(page, "Link")).toHaveValue(/#project=/);
});

test("a project with GraphQL comes in by a save, another tab, a link, a zip or an update", async ({
  page,
  context,
  browser,
}) => {
  test.slow();
  const expectWorking = async (tab: Page) => {
    await select(tab, "tracker_issue");
    await expect(region(tab, "Input")).toContainText("Such as ENG-42.");
    expect(await toolsIn(await downloadZip(tab))).toContain("issue(id: $id)");
  };
  await open(page);
  await field(page, "Version").fill("1.2.3");
  await page.getByText("Saved in this browser").waitFor();
  const [follower, switcher] = [await context.newPage(), await context.newPage()];
  await open(follower);
  await open(switcher);
  await button(switcher, "New project").click();
  await drop(page, fileWith("tracker.graphql", TRACKER_SCHEMA));
  await field(dialog(page), "Endpoint").fill("http://127.0.0.1:9/graphql");
  await finish(page);
  await expectWorking(follower);
  await chooseFromMenu(switcher, /^Project:/, "orders-mcp-server");
  await expectWorking(switcher);
  await page.reload();
  await expectWorking(page);

  const zip = await downloadZip(page);
  await button(page, "Share").click();
  await using linked = await browser.newPage();
  await linked.goto(await field(page, "Link").inputValue());
  await expectWorking(linked);
  await using given = await browser.newPage();
  await open(given);
  await field(given, "Project file").setInputFiles(zip);
  await expectWorking(given);
  await using updater = await browser.newPage();
  await open(updater);
  await chooseFromMenu(updater, /^Project:/, "Update existing project…");
  await drop(updater, zip);
  await downloaded(updater, () => button(updater, "Download the update").click());
  await expectWorking(updater);
});

test("a download that cannot fetch the package says so, and works the next time", async ({
  page,
  context,
}) => {
  await context.route("**/workers/graphql.js", (route) => route.abort());
  await open(page);
  await select(page, "orders_lookup");
  await choose(page, "GraphQL operation");
  await field(page, "Endpoint").fill("http://127.0.0.1:9/graphql");
  await writeCode(page, "Query or mutation", "{ orders { state } }");
  await button(page, "Download").click();
  await expect(page.getByText(/could not be made.*once you are online/)).toBeVisible();
  await context.unrouteAll();
  expect(await toolsIn(await downloadZip(page))).toContain("orders { state }");
});

test("offline, a saved project with GraphQL says why it does not open, and stays", async ({
  page,
}) => {
  await open(page);
  await drop(page, fileWith("tracker.graphql", TRACKER_SCHEMA));
  await finish(page);
  await button(page, "New project").click();
  await page.getByText("Saved in this browser").waitFor();
  await page.reload();
  await page.waitForLoadState("networkidle");
  await page.route("**/_next/**", (route) => route.abort());
  await chooseFromMenu(page, /^Project:/, /^tracker/);
  await expect(page.getByText(/could not be opened.*once you are online/)).toBeVisible();
  await page.unrouteAll();
  await page.reload();
  await chooseFromMenu(page, /^Project:/, /^tracker/);
  await select(page, "tracker_issue");
});
