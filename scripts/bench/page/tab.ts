import type { Browser, Page } from "@playwright/test";

export type Tab = AsyncDisposable & { page: Page };

/** A first visit: nothing is cached or saved. The caller goes to the page. */
export async function newTab(browser: Browser, baseURL: string): Promise<Tab> {
  const page = await browser.newPage({ baseURL, viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(90_000);
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript("globalThis.__name = (value) => value");
  return { page, [Symbol.asyncDispose]: () => page.close() };
}

export async function visit(page: Page): Promise<void> {
  await page.goto("/");
  await page.locator(".view-lines").first().waitFor();
}

/** By CSS, because a search by role is itself a long task on the page's thread. */
export const click = (page: Page, label: string): Promise<void> =>
  page
    .locator(`button:is(:text-is("${label}"), :has(:text-is("${label}")), [aria-label="${label}"])`)
    .last()
    .click();

type TraceEvent = { name: string; tid: number; tdur?: number; args?: { name?: string } };

export type Step = { ms: number; longestTask: number };

/** A task's length is its CPU time, which leaves out any wait for a core. */
export async function traced(page: Page, action: () => Promise<unknown>): Promise<Step> {
  const browser = page.context().browser() as Browser;
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const start = performance.now();
  await action();
  const ms = performance.now() - start;
  // Saving and the preview follow the step.
  await page.waitForTimeout(1_000);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as {
    traceEvents: TraceEvent[];
  };
  const threads = traceEvents
    .filter(({ args }) => args?.name === "CrRendererMain")
    .map(({ tid }) => tid);
  const longest = traceEvents
    .filter(({ name, tid }) => name === "RunTask" && threads.includes(tid))
    .reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0);
  return { ms, longestTask: longest / 1000 };
}
