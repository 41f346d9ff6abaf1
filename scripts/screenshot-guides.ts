// Makes each guide's picture, from the guide's own files.
import { readFileSync } from "node:fs";
import type { Browser, Locator, Page } from "@playwright/test";
import { compile } from "../lib/compile.ts";
import { zipProject } from "../lib/output/zip.ts";
import { exampleProject } from "../lib/project/starters/example.ts";
import { stepsOf } from "./manual/guide.ts";

const button = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });

const select = (page: Page, name: string): Promise<void> =>
  page.getByRole("navigation").getByText(name, { exact: true }).last().click();

const showFrom = (place: Locator): Promise<void> =>
  place.evaluate((element) => element.closest("section")?.scrollIntoView());

async function startImport(page: Page, guide: string): Promise<void> {
  const files = stepsOf(readFileSync(`docs/guide-${guide}.md`, "utf8"))
    .files.filter(({ name }) => !name.endsWith(".mjs"))
    .map(({ name, text }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
  await button(page, "Import").click();
  await page.getByLabel("Files to import").setInputFiles(files);
}

const finishImport = (page: Page): Promise<void> =>
  button(page.getByRole("dialog"), "Import").click();

const scenes: Record<string, (page: Page) => Promise<void>> = {
  async "first-server"(page) {
    await select(page, "orders_lookup");
    await page.getByRole("tab", { name: "Try" }).click();
    await button(page, "Run").click();
    await page.getByText("Success").waitFor();
  },
  async openapi(page) {
    await startImport(page, "openapi");
    await page.getByLabel("Base URL", { exact: true }).waitFor();
  },
  async database(page) {
    await startImport(page, "database");
    await finishImport(page);
    await select(page, "shop_late_orders");
    await page.getByText("Only reads").waitFor();
    await showFrom(page.getByRole("radio", { name: "SQL query" }));
  },
  async graphql(page) {
    await startImport(page, "graphql");
    await page.getByLabel("Server name").fill("tracker-mcp-server");
    await page.getByLabel("Endpoint", { exact: true }).fill("http://127.0.0.1:4010/graphql");
    await finishImport(page);
    await select(page, "tracker_get_issue");
    await showFrom(page.getByRole("radio", { name: "GraphQL operation" }));
  },
  async "sign-in"(page) {
    await startImport(page, "sign-in");
    await finishImport(page);
    await select(page, "notes");
  },
  async team(page) {
    await page.getByRole("radio", { name: "HTTP", exact: true }).check();
    await page.getByRole("radio", { name: /token/i }).check();
  },
  async change(page) {
    await select(page, "orders_lookup");
    await page.getByLabel("Name", { exact: true }).fill("orders_find");
    await page.getByRole("button", { name: /^Project:/ }).click();
    await page.getByText("Update existing project…").click();
    const buffer = Buffer.from(await zipProject(compile(exampleProject)));
    await page
      .getByLabel("Project zip")
      .setInputFiles({ name: "orders.zip", mimeType: "application/zip", buffer });
    await page.getByRole("region", { name: "Changes" }).waitFor();
  },
};

export async function screenshotGuides(browser: Browser, url: string): Promise<void> {
  for (const [guide, scene] of Object.entries(scenes)) {
    await using page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(url);
    await scene(page);
    // The editors colour their text last, and say nothing of it.
    await page.waitForTimeout(3_000);
    await page.screenshot({ path: `docs/guide-${guide}.png` });
  }
}
