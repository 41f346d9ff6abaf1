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

const tryPane = (page: Page): Locator => page.getByRole("region", { name: "Try", exact: true });

/** From the click on "Try" until "Run" is there. */
function timeOpening(page: Page): Promise<number> {
  return page.getByRole("tab", { name: "Try" }).evaluate(async (trigger) => {
    const start = performance.now();
    trigger.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
    while (!document.querySelector('[aria-label="Try"] button[type=submit]'))
      await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
}

/** Give it a project in search mode with nothing selected, for which the tab offers the search tool. */
export async function measureFirstSearch(page: Page): Promise<number> {
  const ms = (await timeOpening(page)) + (await timeRun(tryPane(page)));
  await tryPane(page).getByText("best first").first().waitFor();
  return ms;
}

/** From the click on "Try", with "What the model sees" clicked as soon as it is there. */
export async function measureFirstListing(page: Page): Promise<number> {
  const opening = await timeOpening(page);
  const listing = await tryPane(page)
    .getByText("What the model sees")
    .evaluate(async (choice: HTMLElement) => {
      const pane = choice.closest("section") as HTMLElement;
      const start = performance.now();
      choice.click();
      do await new Promise(requestAnimationFrame);
      while (pane.querySelector("output")?.textContent.includes("Asking"));
      if (!pane.textContent.includes(" listed · ")) throw new Error("Nothing was listed.");
      return performance.now() - start;
    });
  return opening + listing;
}

/**
 * Give it a page that shows a tool's editor and has not yet opened the tab. The first result is
 * timed from the click on "Try", with "Run" clicked as soon as it is there. Times are milliseconds.
 */
export async function measureTry(page: Page, edits = 5): Promise<TryTimes> {
  const tab = tryPane(page);
  const firstResult = (await timeOpening(page)) + (await timeRun(tab));
  const afterEdit: number[] = [];
  for (let count = 1; count <= edits; count++) {
    await page.getByLabel("Title", { exact: true }).fill(`Edit ${count}`);
    // A person takes at least this long to reach the button.
    await page.waitForTimeout(500);
    afterEdit.push(await timeRun(tab));
  }
  return { firstResult, afterEdit };
}
