// What a key costs the page's main thread, in the editors that have the most to do for one.
import type { JSHandle, Page } from "@playwright/test";
import type { Monaco } from "../../../components/code/use-monaco.ts";
import { inTurn, median } from "../sample.ts";
import { type Step, traced } from "./tab.ts";

export const KEYS = "abcdefghijklmnopqrstu";
const BETWEEN_KEYS_MS = 120;

/** The medians of what `press` measures, and of the CPU time from one key to the next. */
export async function measureKeys<Figures extends Record<string, number>>(
  page: Page,
  press: (index: number) => Promise<Figures | void>,
): Promise<Figures & { cpu: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function cpuSoFar(): Promise<number> {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * Number(metrics.find(({ name }) => name === "TaskDuration")?.value);
  }
  let index = 0;
  const { key } = await inTurn(KEYS.length, {
    async key() {
      const before = await cpuSoFar();
      const figures = (await press(index++)) as Figures;
      await page.waitForTimeout(BETWEEN_KEYS_MS);
      return { ...figures, cpu: (await cpuSoFar()) - before };
    },
  });
  return key;
}

/** Fills with the milliseconds from each key until the preview next changes, however late that is. */
function watchPreview(page: Page): Promise<JSHandle<number[]>> {
  return page.evaluateHandle(async () => {
    const { editor } = (await import(new URL("monaco/monaco.js", document.baseURI).href)) as Monaco;
    const [keys, delays]: [number[], number[]] = [[], []];
    addEventListener("keydown", ({ timeStamp }) => keys.push(timeStamp), { capture: true });
    const watch = (shown: ReturnType<typeof editor.getEditors>[number]): unknown =>
      shown.onDidChangeModelContent(() => {
        if (!shown.getRawOptions().readOnly) return;
        delays.push(...keys.splice(0).map((at) => performance.now() - at));
      });
    editor.getEditors().forEach(watch);
    editor.onDidCreateEditor(watch);
    return delays;
  });
}

export type Typing = Step & { cpu: number };

/** Types where the focus is. The longest task is from a second run, and the pause after it. */
async function measureTypingHere(page: Page): Promise<Typing> {
  const delays = await watchPreview(page);
  const { cpu } = await measureKeys(page, (index) => page.keyboard.press(KEYS.charAt(index)));
  const step = await traced(page, () => page.keyboard.type("vwxyz", { delay: BETWEEN_KEYS_MS }));
  return { ...step, cpu, ms: median(await delays.jsonValue()) };
}

export async function measureFieldName(page: Page): Promise<Typing> {
  await page.locator('#editor [aria-label="Field name"]').first().press("End");
  return measureTypingHere(page);
}

/** Types an alias, so that each key changes the tool's output, and all that is made from it. */
export async function measureAlias(page: Page, label: string, template: string): Promise<Typing> {
  const [before = "", after = ""] = template.split("|");
  const editor = page.getByLabel(label, { exact: true });
  await editor.press("ControlOrMeta+A");
  await editor.evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, before + after);
  for (const _ of after) await page.keyboard.press("ArrowLeft");
  await page.locator('#editor :text("typed_")').last().waitFor();
  return measureTypingHere(page);
}

export const QUERY =
  "SELECT track_id, composer, name AS typed_| FROM track WHERE album_id = :album";
export const OPERATION = `query Issues($filter: IssueFilter, $first: Int = 20, $after: String) {
  issues(filter: $filter, first: $first, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { id identifier url state { name } assignee { name email } typed_|: title }}}`;
