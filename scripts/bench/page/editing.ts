import { basename } from "node:path";
import type { ElementHandle, Locator, Page } from "@playwright/test";
import { KEYS, measureKeys } from "./keys.ts";
import { click, type Step, traced } from "./tab.ts";
import { measureTry, type TryTimes } from "./try.ts";

export const outline = (page: Page): Locator => page.locator('nav[aria-label="Outline"]');

export async function selectFirstTool(page: Page): Promise<void> {
  await outline(page).locator("button.row[title]").first().click();
}

/** Resolves when the project is compiled, and its code is shown. */
export async function openProjectFile(page: Page, path: string): Promise<void> {
  await page.locator('input[aria-label="Project file"]').setInputFiles(path);
  await page
    .locator(`text=Opened ${basename(path)}`)
    .first()
    .waitFor();
  await page.locator(".view-lines").first().waitFor();
}

/** Milliseconds from an input event until the preview shows its text. Problems are drawn before that. */
function timeInput(field: ElementHandle, text: string): Promise<number> {
  return field.evaluate(async (input: HTMLInputElement, wanted) => {
    const preview = document
      .querySelector('[aria-label="File preview"]')
      ?.closest(".monaco-editor") as Element;
    const shown = new Promise<number>((resolve, reject) => {
      setTimeout(reject, 10_000, new Error(`The preview does not show ${wanted}.`));
      const observer = new MutationObserver(() => {
        if (!preview.textContent.includes(wanted)) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(preview, { childList: true, subtree: true });
    });
    input.focus();
    input.select();
    const start = performance.now();
    document.execCommand("insertText", false, wanted);
    return (await shown) - start;
  }, text);
}

/** The field's text must be among the lines that the preview shows. */
async function measureTyping(field: Locator): Promise<Editing["typing"]> {
  const input = (await field.elementHandle()) as ElementHandle;
  return measureKeys(field.page(), async (index) => ({
    ms: await timeInput(input, `typed_${KEYS.slice(0, index + 1)}`),
  }));
}

type Editing = {
  typing: { ms: number; cpu: number };
  tried: TryTimes;
  steps: Record<string, Step>;
};

/** Opens a project that was made from a generated API, and works on it. */
export async function measureEditing(page: Page, projectFile: string): Promise<Editing> {
  const open = await traced(page, () => openProjectFile(page, projectFile));
  const search = page.locator("label", { hasText: "Search mode" });
  const searchMode = await traced(page, () => search.click());
  const undo = await traced(page, () => click(page, "Undo"));
  const share = await traced(page, async () => {
    await click(page, "Share");
    await page.locator("[role=dialog]").waitFor();
  });
  await page.keyboard.press("Escape");
  await selectFirstTool(page);
  const typing = await measureTyping(page.getByLabel("Field name", { exact: true }).first());
  const tried = await measureTry(page);
  return {
    typing,
    tried,
    steps: { Open: open, "Search mode": searchMode, Undo: undo, Share: share },
  };
}
