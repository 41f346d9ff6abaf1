import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Every test also fails on an uncaught error, a missing file or a request to another origin. */
export const test = base.extend({
  page: async ({ page, context }, run) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    context.on("request", (request) => {
      const { origin } = new URL(request.url());
      const isOwn = page.url() === "about:blank" || origin === new URL(page.url()).origin;
      if (!isOwn && origin !== "null") faults.push(`Requested ${request.url()}`);
    });
    context.on("response", (response) => {
      if (response.status() >= 400) faults.push(`${response.status()} for ${response.url()}`);
    });
    await run(page);
    expect(faults).toEqual([]);
  },
});

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) =>
  scope.getByRole("button", { name, exact: true });
export const field = (scope: Scope, name: string) => scope.getByLabel(name, { exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const outline = (page: Page) => page.getByRole("navigation", { name: "Outline" });

export async function select(page: Page, name: string) {
  await outline(page).getByText(name, { exact: true }).click();
}

/** Through the real clipboard, into whatever has the focus. */
export async function paste(page: Page, text: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function chooseFromMenu(page: Page, menu: string | RegExp, item: string | RegExp) {
  await page.getByRole("button", { name: menu }).click();
  await page.getByRole("menu").getByText(item).click();
}

export async function writeCode(page: Page, label: string, code: string) {
  await field(page, label).focus();
  await page.keyboard.press("ControlOrMeta+A");
  // Pasted, because typed brackets and quotes close themselves.
  await field(page, label).evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, code);
}

/** The path of the file that an action downloads. */
export async function downloaded(page: Page, action: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const downloadZip = (page: Page) => downloaded(page, () => button(page, "Download").click());

export const saveProjectFile = (page: Page) =>
  downloaded(page, () => chooseFromMenu(page, /^Project:/, "Save mcp-project.json"));

export async function openProjectFile(page: Page, content: unknown) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  await field(page, "Project file").setInputFiles({
    name: "mcp-project.json",
    mimeType: "application/json",
    buffer: Buffer.from(text),
  });
}

export async function expectAccessible(page, within = "html") {
  // Halfway through a change of theme or a hover, a colour has a contrast that nobody has to read.
  await page.waitForFunction(() =>
    document.getAnimations().every(({ effect }) => effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page }).include(within).analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(found).toEqual([]);
}

export async function expectProjects(page, names) {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await expect(page.getByRole("menuitemradio")).toHaveText(names);
  await page.keyboard.press("Escape");
}
