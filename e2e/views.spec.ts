// Built servers, whose views run under the official bridge.
import { createRequire } from "node:module";
import { sdkTargets } from "../lib/project/choices.ts";
import { connect } from "../lib/testing/connect.ts";
import { AWKWARD, viewProject } from "../lib/testing/projects/view-project.ts";
import { buildProject } from "../lib/testing/workspace.ts";
import { asHost } from "../lib/testing/services/view-host.ts";
import { button, expect, test } from "./workbench.ts";

// The copy that AxeBuilder uses, so that all tests hold to the same rules.
const axe = createRequire(import.meta.resolve("@axe-core/playwright"))("axe-core");

const column = (view, at: number) => view.locator(`tbody td:nth-child(${at})`);

async function expectUsable(page) {
  // In the view's frame alone. AxeBuilder would also load axe into the two above it, and into a new page.
  const frame = page.frames().at(-1);
  if (!(await frame.evaluate("window.axe !== undefined"))) await frame.evaluate(axe.source);
  const { violations, passes } = await frame.evaluate(() => {
    const off = { enabled: false };
    const rules = { region: off, "landmark-one-main": off, "page-has-heading-one": off };
    return (window as any).axe.run({ rules });
  });
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
  // Nothing sticks out of the frame, which is as high as the view.
  await expect
    .poll(() =>
      frame
        .locator("html")
        .evaluate((root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]),
    )
    .toEqual([0, 0]);
}

for (const target of sdkTargets) {
  test.describe(target, () => {
    let built, connection;
    test.beforeAll(async () => {
      built = await buildProject(viewProject(target));
      connection = await connect(built.dir, {
        client: target,
        env: { MAX_RESULT_CHARS: "120000" },
      });
    });
    test.afterAll(async () => {
      await connection?.[Symbol.asyncDispose]();
      await built?.[Symbol.asyncDispose]();
    });

    test("a table of 1,000 rows sorts, filters and opens a row by keyboard, and own HTML calls a tool", async ({
      page,
    }) => {
      const show = await asHost(page, connection.client);
      const view = await show("orders_list", { count: 1000 }, {}, true);
      await expect(view.getByRole("status", { name: "Loading" })).toBeVisible();
      await page.evaluate("release()");
      await expect(view.getByText("1,000 rows")).toBeVisible();
      const drawn = await view.locator("tbody tr").count();
      expect(drawn).toBeLessThan(100);
      await view.locator("tbody tr").last().scrollIntoViewIfNeeded();
      await expect.poll(() => view.locator("tbody tr").count()).toBeGreaterThan(drawn);

      await button(view, "Order").press("Enter");
      await page.keyboard.press("Enter");
      await expect(column(view, 1).first()).toHaveText("2000");
      await view.getByRole("searchbox").fill("linden cafe 100");
      await expect(column(view, 2).first()).toHaveText("Linden Café");
      await expect(view.getByRole("status")).toHaveText(/^\d+ of 1,000 rows$/);
      await view.getByRole("searchbox").fill("");
      await button(view, "Order").press("Enter");

      await button(view, "Total").press("Tab");
      await page.keyboard.press("Enter");
      await expect(view.getByRole("definition").filter({ hasText: "€98.19" })).toBeVisible();
      await expect(view.getByRole("cell", { name: "Desk lamp" })).toBeVisible();
      await page.keyboard.press("Escape");
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
      await expect(view.getByRole("alert")).toContainText("Order 1002 is archived.");
      await button(view, "Back").click();
      await view.getByRole("cell", { name: "Okapi Cycles" }).first().click();
      await expect(view.getByRole("group", { name: "Records" }).getByRole("row")).toHaveCount(3);

      await show("orders_lookup", { orderId: "A-1002" });
      await expect(view.locator("#said")).toHaveText("pending A-1002");
      await button(view, "Refund").click();
      await expect(view.locator("#said")).toHaveText('{"amount":49}');
    });

    // Both targets serve the same documents, so the rest is seen on one.
    if (target !== sdkTargets[0]) return;

    test("results stay text, and a view says when one is empty or cut", async ({ page }) => {
      const show = await asHost(page, connection.client);
      const view = await show("echo_table", {
        value: AWKWARD.map((text) => ({ [AWKWARD[0]]: text })),
      });
      await expect(column(view, 1)).toHaveText(AWKWARD);
      await expect(view.getByRole("heading")).toHaveText(AWKWARD[1]);
      await expect(view.locator("img, td b")).toHaveCount(0);
      // This page is not a secure context, so there is no clipboard.
      await button(view, "Copy CSV").click();
      await expect(view.getByRole("textbox")).toHaveValue(
        /\n"'=HYPERLINK\(""x""\), ""quoted""\nnext line"\n/,
      );

      await show("echo_table", { value: { rows: [] } });
      await expect(view.getByText("Nothing to show")).toBeVisible();
      await show("orders_list", { count: 2000 });
      await expect(view.getByRole("note")).toContainText("only part of the result");
      await expect(column(view, 1).first()).toHaveText("1001");
    });

    test("a chart follows the host, and its values are read by pointer and keyboard", async ({
      page,
    }) => {
      const show = await asHost(page, connection.client);
      const view = await show("sales_by_month", {}, { locale: "de-DE" });
      const plot = view.getByRole("group", { name: /^Online, Stores by Month/ });
      await plot.hover({ position: { x: 10, y: 100 } });
      await expect(view.getByRole("status")).toHaveText("Jan. 2026Online8.200,00Stores6.100,00");
      await button(view, "Stores").click();
      await plot.press("End");
      await expect(view.getByRole("status")).toHaveText("Dez. 2026Online15.650,00");

      const variables = { "--color-background-primary": "rgb(1, 2, 3)" };
      const context = {
        theme: "dark",
        styles: { variables },
        containerDimensions: { height: 200 },
      };
      await page.evaluate((change) => (window as any).shown.setContext(change), context);
      await expect(view.locator("html")).toHaveCSS("background-color", "rgb(1, 2, 3)");
      await expect(view.locator("html")).toHaveCSS("color-scheme", "dark");
      await expect(page.locator("iframe")).toHaveCSS("height", "200px");
      await expect(button(view, "Stores")).toHaveAttribute("aria-pressed", "false");
    });

    test("a chart's labels stay apart, and one peak among 5,000 bars is a whole pixel wide", async ({
      page,
    }) => {
      await page.setViewportSize({ width: 760, height: 700 });
      const show = await asHost(page, connection.client);
      const view = await show("sales_by_month");
      await view.getByText("Nov 2026").waitFor();
      const boxes = await view
        .locator('text[text-anchor="middle"]')
        .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
      expect(boxes.filter(({ left }, at) => left < boxes[at - 1]?.right)).toEqual([]);

      const value = Array.from({ length: 5000 }, (_, n) => ({ a: `${n}.`, b: n === 77 ? 9 : 0 }));
      await show("echo_chart", { value });
      const filled = await view.locator(".bars").evaluate((bars: SVGPathElement) => {
        const { y, height } = bars.getBBox();
        const tenths = Array.from({ length: 2000 }, (_, n) => ({
          x: n / 10 + 0.05,
          y: y + height / 2,
        }));
        return tenths.filter((point) => bars.isPointInFill(new DOMPoint(point.x, point.y))).length;
      });
      expect(filled).toBe(10);
    });

    test("each view is accessible at 320 px", async ({ page }) => {
      await page.setViewportSize({ width: 320, height: 700 });
      const show = await asHost(page, connection.client);
      // Five rows have every kind of badge.
      const view = await show("orders_list", { count: 5 });
      await view.locator("table").waitFor();
      await expectUsable(page);
      await page.evaluate(() => (window as any).shown.setContext({ theme: "dark" }));
      await expect(view.locator("html")).toHaveCSS("color-scheme", "dark");
      await expectUsable(page);
      await show("orders_get", { orderId: "1001" });
      await view.locator("table").waitFor();
      await expectUsable(page);
      await show("sales_by_month", {}, { theme: "dark" });
      await view.locator(".line").first().waitFor();
      await expectUsable(page);
    });
  });
}
