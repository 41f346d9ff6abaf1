import type { Page } from "@playwright/test";
import { median } from "../sample.ts";

/** Give it the editor of a SQL tool. The milliseconds from a key until the engine's answer is on the screen. */
export async function measureQueryCheck(page: Page): Promise<number> {
  const status = page.locator("output", { hasText: "Only reads" });
  await status.waitFor();
  await page.getByLabel("Query", { exact: true }).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(" -- ");
  const times: number[] = [];
  for (const key of "a comment that is typed") {
    await page.waitForTimeout(400);
    const timing = await status.evaluateHandle((output) => ({
      ms: new Promise<number>((resolve) => {
        let start = 0;
        addEventListener("keydown", ({ timeStamp }) => (start = timeStamp), {
          capture: true,
          once: true,
        });
        new MutationObserver((_, observer) => {
          if (!output.textContent.includes("Only reads")) return;
          observer.disconnect();
          resolve(performance.now() - start);
        }).observe(output, { childList: true, subtree: true, characterData: true });
      }),
    }));
    await page.keyboard.type(key);
    times.push(await timing.evaluate(({ ms }) => ms));
  }
  return median(times);
}
