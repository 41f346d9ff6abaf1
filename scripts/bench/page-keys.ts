// What a key costs the page's main thread, in the editors that have the most to do for one.
import type { Page } from "@playwright/test";
import type { Monaco } from "../../components/code/use-monaco.ts";
import { inTurn } from "./sample.ts";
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

/** Waits for the preview, so that no key seems cheap because compiling it was put off. */
async function pressForPreview(page: Page, key: string): Promise<void> {
  const watching = await page.evaluateHandle(async () => {
    const { editor } = (await import(new URL("monaco/monaco.js", document.baseURI).href)) as Monaco;
    const preview = editor.getEditors().find((each) => each.getRawOptions().readOnly);
    const changed = new Promise<void>((resolve, reject) => {
      setTimeout(reject, 10_000, new Error("The preview did not change."));
      // A query that its engine is slow to check is left out meanwhile, and another file is shown.
      editor.onDidCreateEditor(() => resolve());
      preview?.onDidChangeModelContent(() => resolve());
    });
    return { changed };
  });
  await page.keyboard.press(key);
  await watching.evaluate(({ changed }) => changed);
}

/** Types where the focus is. The longest task is from a second run, and the pause after it. */
export async function measureTypingHere(page: Page): Promise<Step & { cpu: number }> {
  const { cpu } = await measureKeys(page, (index) => pressForPreview(page, KEYS.charAt(index)));
  const step = await traced(page, () => page.keyboard.type("vwxyz", { delay: BETWEEN_KEYS_MS }));
  return { ...step, cpu };
}

export async function measureFieldName(page: Page): Promise<Step & { cpu: number }> {
  await page.locator('#editor [aria-label="Field name"]').first().press("End");
  return measureTypingHere(page);
}

/** Types an alias, so that each key changes the tool's output, and all that is made from it. */
export async function measureAlias(
  page: Page,
  label: string,
  template: string,
): Promise<Step & { cpu: number }> {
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
