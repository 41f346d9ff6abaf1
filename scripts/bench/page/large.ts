// Steps that touch much of a large project at once.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Project } from "../../../lib/project/types.ts";
import { openProjectFile, outline } from "./editing.ts";
import { type Step, traced } from "./tab.ts";

const readProject = (path: string): Project => JSON.parse(readFileSync(path, "utf8")) as Project;

const sizeOf = (value: object): number => JSON.stringify(value).length;

export async function measureLargestTool(page: Page, projectFile: string): Promise<Step> {
  const [largest] = readProject(projectFile).tools.sort((a, b) => sizeOf(b) - sizeOf(a));
  await openProjectFile(page, projectFile);
  // The outline holds only the rows in view.
  await outline(page)
    .locator("input")
    .fill(largest?.name ?? "");
  const row = outline(page).locator(`button.row[title="${largest?.name}"]`);
  await row.waitFor();
  return traced(page, async () => {
    await row.click();
    await page.locator('#editor [aria-label="Field name"]').first().waitFor();
  });
}

const PAUSE_MS = 700;

/** With a pause after each key, so that each is compiled. */
export async function measureApiName(page: Page, projectFile: string): Promise<Step> {
  const name = readProject(projectFile).apis[0]?.name ?? "";
  await openProjectFile(page, projectFile);
  await outline(page).locator('button[aria-expanded]:has-text("Tools")').click();
  await outline(page).locator(`button.row[title="${name}"]`).click();
  await page.getByLabel("Name", { exact: true }).first().press("End");
  return traced(page, async () => {
    await page.keyboard.type("abcde", { delay: PAUSE_MS });
    await page.locator(`h3:text-is("src/apis/${name}abcde.ts")`).waitFor();
  });
}

/** To a project that an earlier visit saved, so that none of it is compiled yet. */
export async function measureSwitch(page: Page, projectFile: string): Promise<Step> {
  const { name } = readProject(projectFile).server;
  const menu = page.locator('button[aria-label^="Project:"]');
  await openProjectFile(page, projectFile);
  await page.locator('header button:has-text("New project")').click();
  await page.locator("text=Saved in this browser").waitFor();
  await page.reload();
  await page.locator(".view-lines").first().waitFor();
  await menu.click();
  return traced(page, async () => {
    await page.locator("[role=menuitemradio]", { hasText: name }).click();
    await page.locator(`h2:text-is("${name}.zip")`).waitFor();
  });
}
