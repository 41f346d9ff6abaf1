// The built page in Chromium.
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { serve } from "../../lib/cli/serve.ts";
import { PROJECT_FILE } from "../../lib/project/choices.ts";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { launchOptions } from "../browser.ts";
import { ourGenerator } from "./generators.ts";
import { corpus, generatedApi } from "./inputs.ts";
import { measureEditing, selectFirstTool } from "./page-editing.ts";
import { importAll, measureImport } from "./page-import.ts";
import { runNode } from "./process.ts";
import type { Row } from "./report.ts";
import { median } from "./sample.ts";
import { newTab, visit } from "./tab.ts";
import { measureTry, type TryTimes } from "./try.ts";

const FRAME_MS = 1000 / 60;
const LONGEST_TASK_MS = 100;

/** Kilobytes of gzipped JavaScript that have arrived when the form appears. */
async function firstLoad(page: Page): Promise<number> {
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("main input")) return;
      observer.disconnect();
      performance.mark("form", {
        detail: performance.getEntriesByType("resource").map(({ name }) => name),
      });
    }).observe(document, { childList: true, subtree: true });
  });
  await visit(page);
  const urls = await page.evaluate(
    () => (performance.getEntriesByName("form")[0] as PerformanceMark).detail as string[],
  );
  const scripts = new Set(
    urls.map((url) => new URL(url).pathname).filter((path) => path.endsWith(".js")),
  );
  return (
    [...scripts].reduce((sum, path) => sum + gzipSync(readFileSync(join("out", path))).length, 0) /
    1000
  );
}

function tryRows(project: string, { firstResult, afterEdit }: TryTimes): Row[] {
  return [
    { what: `Try, first result, ${project}`, unit: "ms", ours: firstResult, goal: 1_500 },
    {
      what: `Try, result after an edit, ${project}`,
      unit: "ms",
      ours: median(afterEdit),
      goal: 300,
    },
  ];
}

export async function* page(commandLine: CommandLine): AsyncIterable<Row> {
  const { home } = commandLine;
  const server = await serve("out", 0);
  server.unref();
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await using browser = await chromium.launch(launchOptions());

  async function inTab<Value>(work: (tab: Page) => Promise<Value>): Promise<Value> {
    await using tab = await newTab(browser, url);
    await visit(tab.page);
    return await work(tab.page);
  }

  async function projectFile(tools: number): Promise<string> {
    const out = join(home, `page-${tools}`);
    await runNode(ourGenerator(commandLine)(generatedApi(home, tools).path, out));
    return join(out, PROJECT_FILE);
  }

  {
    await using tab = await newTab(browser, url);
    const ours = await firstLoad(tab.page);
    yield { what: "Page, JavaScript before the form, gzipped", unit: "kB", ours, goal: 250 };
  }

  const [small, large] = [await projectFile(3), await projectFile(1_000)];
  const few = await inTab((tab) => measureEditing(tab, small));
  const many = await inTab((tab) => measureEditing(tab, large));
  for (const [what, key] of [
    ["Keystroke to preview", "ms"],
    ["Keystroke, CPU with painting", "cpu"],
  ] as const) {
    const against: Row["against"] = ["3 tools", few.typing[key]];
    yield { what: `${what}, 3 tools`, unit: "ms", ours: few.typing[key], goal: FRAME_MS };
    yield { what: `${what}, 1,002 tools`, unit: "ms", ours: many.typing[key], against, goal: 2 };
  }
  for (const [step, { longestTask }] of Object.entries(many.steps))
    yield { what: `${step}, 1,002 tools, longest task`, unit: "ms", ours: longestTask };
  yield* tryRows("3 tools", few.tried);
  yield* tryRows("1,002 tools", many.tried);
  for (const { name, path } of corpus("box.json")) {
    const tried = await inTab(async (tab) => {
      await importAll(tab, path);
      await selectFirstTool(tab);
      return measureTry(tab);
    });
    yield* tryRows(name, tried);
  }

  for (const { name, path } of corpus("openai.yaml")) {
    const { ms, longestTask } = await inTab((tab) => measureImport(tab, path));
    const what = `Import and download, ${name}`;
    yield { what, unit: "ms", ours: ms };
    yield { what: `${what}, longest task`, unit: "ms", ours: longestTask, goal: LONGEST_TASK_MS };
  }
  const usual = await inTab((tab) => measureImport(tab, generatedApi(home, 300).path));
  const tenfold = await inTab((tab) => measureImport(tab, generatedApi(home, 3_000).path));
  for (const [what, unit, key] of [
    ["Import and download, 3,000 tools", "ms", "ms"],
    ["Import and download, 3,000 tools, heap", "MB", "memory"],
  ] as const) {
    yield { what, unit, ours: tenfold[key], against: ["300 tools", usual[key]], goal: 12 };
  }
}
