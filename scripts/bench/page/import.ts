import type { Page } from "@playwright/test";
import { click, type Step, traced } from "./tab.ts";

export async function importAll(page: Page, file: string): Promise<void> {
  await click(page, "Import");
  await page.locator("input[multiple]").setInputFiles(file);
  await page.locator("output", { hasText: "selected" }).waitFor();
  await click(page, "Select all");
  await page.locator("[role=dialog] .button-primary").click();
  await page.locator("[role=dialog]").waitFor({ state: "detached" });
}

/** From choosing the file to the download. `memory` is the page's heap afterwards, in megabytes. */
export async function measureImport(page: Page, file: string): Promise<Step & { memory: number }> {
  const step = await traced(page, async () => {
    await importAll(page, file);
    await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  });
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  return { ...step, memory: usedSize / 1e6 };
}
