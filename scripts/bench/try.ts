// Times the Try tab, from a click to the result on the screen.
import type { Locator, Page } from "@playwright/test";

export type TryTimes = { firstResult: number; afterEdit: number[] };

/** Clicks inside the page, so that the time holds none of the driver's own delays. */
function timeRun(tab: Locator): Promise<number> {
  return tab.evaluate(async (pane) => {
    const start = performance.now();
    pane.querySelector<HTMLButtonElement>("button[type=submit]")?.click();
    do await new Promise(requestAnimationFrame);
    while (pane.querySelector("output")?.textContent.includes("Running"));
    const status = pane.querySelector("output")?.textContent ?? "";
    if (!status.includes("Success")) throw new Error(`The run ended with "${status}".`);
    return performance.now() - start;
  });
}

/**
 * Give it a page that shows a tool's editor and has not yet opened the tab. The first result is
 * timed from the click on "Try", with "Run" clicked as soon as it is there. Times are milliseconds.
 */
export async function measureTry(page: Page, edits = 5): Promise<TryTimes> {
  const tab = page.getByRole("region", { name: "Try", exact: true });
  const opening = await page.getByRole("tab", { name: "Try" }).evaluate(async (trigger) => {
    const start = performance.now();
    trigger.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
    while (!document.querySelector('[aria-label="Try"] button[type=submit]'))
      await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  const firstResult = opening + (await timeRun(tab));
  const afterEdit: number[] = [];
  for (let count = 1; count <= edits; count++) {
    await page.getByLabel("Title", { exact: true }).fill(`Edit ${count}`);
    // A person takes at least this long to reach the button.
    await page.waitForTimeout(500);
    afterEdit.push(await timeRun(tab));
  }
  return { firstResult, afterEdit };
}
