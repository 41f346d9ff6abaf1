// Makes docs/views.png: a built server's table and chart, under the official bridge.
import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { connect } from "../lib/testing/connect.ts";
import { asHost } from "../lib/testing/services/view-host.ts";
import { viewProject } from "../lib/testing/projects/view-project.ts";
import { buildProject } from "../lib/testing/workspace.ts";

const inter = readFileSync(
  "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  "base64",
);
const styles = {
  variables: { "--font-sans": "Inter" },
  css: {
    fonts: `@font-face { font-family: Inter; font-weight: 100 900; src: url(data:font/woff2;base64,${inter}) }`,
  },
};

export async function screenshotViews(browser: Browser): Promise<void> {
  await using built = await buildProject(viewProject("sdk-2"));
  await using connection = await connect(built.dir);
  const page = await browser.newPage({
    viewport: { width: 1340, height: 400 },
    deviceScaleFactor: 1.5,
  });
  const show = await asHost(page, connection.client);
  await page.addStyleTag({
    content: `div { display: grid; grid-template-columns: 1fr 1fr; gap: 20px; padding: 20px }
      iframe { border-radius: 12px; box-shadow: 0 0 0 1px #0002 }`,
  });
  const context = { styles, containerDimensions: { height: 360 } };
  const table = await show("orders_list", { count: 7 }, context);
  await table.getByRole("button", { name: "Placed" }).dblclick();
  // The table stays, beside the next view.
  await page.evaluate("window.shown = undefined");
  const chart = await show("sales_by_month", {}, { ...context, theme: "dark" });
  await chart.locator(".plot").hover({ position: { x: 235, y: 150 } });
  await chart.getByText("May 2026").last().waitFor();
  await page.screenshot({ path: "docs/views.png", omitBackground: true });
}
