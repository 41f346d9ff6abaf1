import { exampleProject } from "../lib/project/starters/example.ts";
import { apiProject } from "../lib/testing/projects/api-project.ts";
import { expect, field, openProjectFile, region, select, test, writeCode } from "./workbench.ts";

/** The errors in the open code editors, as "line: message". */
const errors = (page) =>
  page.evaluate(async () => {
    const { editor } = await import(new URL("monaco/monaco.js", document.baseURI).href);
    return editor
      .getModelMarkers({})
      .map((marker) => `${marker.startLineNumber}: ${marker.message}`);
  });

// No errors could also mean no check yet, so a fault of our own shows that the check has run.
async function expectOnlyPlantedError(page, label) {
  await field(page, label).focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("planted;");
  await expect
    .poll(() => errors(page), { timeout: 30_000 })
    .toEqual([expect.stringContaining("Cannot find name 'planted'")]);
  await page.keyboard.press("ControlOrMeta+Z");
}

test("the example's code has no type errors, and follows its schema", async ({ page }) => {
  await page.goto("./");
  for (const [item, label] of [
    ["orders_refund", "Handler code"],
    ["order", "List code"],
    ["orders", "Module code"],
    ["orders_lookup", "Handler code"],
  ]) {
    await select(page, item);
    await expectOnlyPlantedError(page, label);
  }
  await field(region(page, "Input"), "Type").selectOption("number");
  await expect
    .poll(() => errors(page))
    .toEqual([expect.stringMatching(/^5: .*'number' is not assignable/)]);
  await field(region(page, "Input"), "Type").selectOption("string");
  await expect.poll(() => errors(page)).toEqual([]);
});

test("the context, settings, APIs and Node are typed, and other packages raise nothing", async ({
  page,
}) => {
  const { settings, apis } = apiProject;
  const dependencies = [{ id: "pg", name: "pg", version: "8" }];
  await page.goto("./");
  await openProjectFile(page, { ...exampleProject, settings, apis, dependencies });
  await page.getByText("Opened mcp-project.json").waitFor();
  await select(page, "orders_lookup");
  const code = `import { readFile } from "node:fs/promises";
import path from "path";
import { Pool, type Row } from "pg";
import { shopApi } from "../../apis/shop.js";
import type { Context } from "../../runtime/context.js";
import type { Input } from "../../tools/orders_lookup.js";
export default async function run(input: Input, context: Context) {
  const rows: Row[] = (await new Pool().query<Row>("")).rows.map((row) => row);
  const reply = await fetch(new URL(process.env.URL ?? ""), { signal: context.signal });
  console.log(await reply.text(), Buffer.from(path.sep), rows.toSorted(), setTimeout, shopApi.send);
  await readFile(true);
  context.settings.NO_SUCH_SETTING;
  shopApi.noSuchMethod();
  document.title;
}
`;
  await writeCode(page, "Handler code", code);
  const lines = async () =>
    (await errors(page)).map((error) => parseInt(error)).sort((a, b) => a - b);
  await expect.poll(lines, { timeout: 30_000 }).toEqual([11, 12, 13, 14]);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("input.");
  await expect(page.locator(".suggest-widget .monaco-list-row")).toHaveText([/orderId/]);
});
