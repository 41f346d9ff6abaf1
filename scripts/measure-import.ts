// Times the last build's import of the given descriptions, from the file to the download.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { launchOptions } from "./browser.ts";

const server = createServer(sirv("out"));
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch(launchOptions());

type Task = {
  name: string;
  ph: string;
  dur?: number;
  tdur?: number;
  tid: number;
  ts: number;
  args?: { name?: string };
};

for (const file of process.argv.slice(2)) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.locator(".view-lines").first().waitFor();
  const click = (label: string): Promise<void> =>
    page.locator(`button:text-is("${label}")`).last().click();

  async function measure(step: string, action: () => Promise<unknown>): Promise<void> {
    await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
    const started = performance.now();
    await action();
    const took = Math.round(performance.now() - started);
    // Saving and the preview follow the step.
    await page.waitForTimeout(1000);
    const events = JSON.parse(String(await browser.stopTracing())).traceEvents as Task[];
    const threads = events
      .filter(({ args }) => args?.name === "CrRendererMain")
      .map(({ tid }) => tid);
    const tasks = events.filter(({ name, tid }) => name === "RunTask" && threads.includes(tid));
    // On a busy machine a task also waits for a core, which its CPU time leaves out.
    const [wall, cpu] = (["dur", "tdur"] as const).map((key) =>
      Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000),
    );
    console.log(
      `${basename(file)} ${step}: ${took} ms, longest task ${wall} ms (${cpu} ms of CPU)`,
    );
  }

  await page.locator("header").getByRole("button", { name: "Import" }).click();
  await measure("read", async () => {
    await page.locator("input[multiple]").setInputFiles(file);
    await page.locator("output", { hasText: "selected" }).waitFor();
  });
  await measure("select all", () => click("Select all"));
  await measure("import", async () => {
    await page.locator("[role=dialog] .button-primary").click();
    await page.locator("[role=dialog]").waitFor({ state: "detached" });
  });
  await measure("download", () => Promise.all([page.waitForEvent("download"), click("Download")]));
  await page.close();
}
await browser.close();
server.close();
