// The built page in Chromium.
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { serve } from "../../../lib/cli/serve.ts";
import { PROJECT_FILE } from "../../../lib/project/choices.ts";
import type { CommandLine } from "../../../lib/testing/command-line.ts";
import { launchOptions } from "../../browser.ts";
import { ourGenerator } from "../generators.ts";
import { corpus, generatedApi, type Input } from "../inputs.ts";
import { measureEditing, openProjectFile, selectFirstTool } from "./editing.ts";
import { importAll, measureImport } from "./import.ts";
import { measureAlias, measureFieldName, OPERATION, QUERY, type Typing } from "./keys.ts";
import { measureApiName, measureLargestTool, measureSwitch } from "./large.ts";
import { measureQueryCheck } from "./query.ts";
import { tableRows } from "./view.ts";
import { runNode } from "../process.ts";
import type { Row } from "../report.ts";
import { median } from "../sample.ts";
import { newTab, type Step, visit } from "./tab.ts";
import { measureFirstListing, measureFirstSearch, measureTry, type TryTimes } from "./try.ts";

const TWO_FRAMES_MS = 2000 / 60;
const LONGEST_TASK_MS = 100;
const FIRST_RESULT_MS = 1_500;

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

function taskRow(what: string, { longestTask }: Step): Row {
  return { what: `${what}, longest task`, unit: "ms", ours: longestTask, goal: LONGEST_TASK_MS };
}

function keyRows(where: string, typing: Typing): Row[] {
  const what = `Keystroke, CPU with painting, ${where}`;
  return [
    { what: `Keystroke to preview, ${where}`, unit: "ms", ours: typing.ms, goal: TWO_FRAMES_MS },
    { what, unit: "ms", ours: typing.cpu, goal: TWO_FRAMES_MS },
    taskRow(`Typing, ${where}`, typing),
  ];
}

function tryRows(project: string, { firstResult, afterEdit }: TryTimes): Row[] {
  return [
    { what: `Try, first result, ${project}`, unit: "ms", ours: firstResult, goal: FIRST_RESULT_MS },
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

  async function projectFile({ name, path }: Input): Promise<string> {
    const out = join(home, `page-${name}`);
    await runNode(ourGenerator(commandLine)(path, out));
    return join(out, PROJECT_FILE);
  }

  {
    await using tab = await newTab(browser, url);
    const ours = await firstLoad(tab.page);
    yield { what: "Page, JavaScript before the form, gzipped", unit: "kB", ours, goal: 250 };
  }

  const small = await projectFile(generatedApi(home, 3));
  const large = await projectFile(generatedApi(home, 1_000));
  const few = await inTab((tab) => measureEditing(tab, small));
  const many = await inTab((tab) => measureEditing(tab, large));
  for (const [what, key] of [
    ["Keystroke to preview", "ms"],
    ["Keystroke, CPU with painting", "cpu"],
  ] as const) {
    const against: Row["against"] = ["3 tools", few.typing[key]];
    yield { what: `${what}, 3 tools`, unit: "ms", ours: few.typing[key], goal: TWO_FRAMES_MS };
    yield { what: `${what}, 1,002 tools`, unit: "ms", ours: many.typing[key], against, goal: 2 };
  }
  for (const [step, { longestTask }] of Object.entries(many.steps))
    yield { what: `${step}, 1,002 tools, longest task`, unit: "ms", ours: longestTask };
  yield taskRow(
    "Typing an API's name, 1,002 tools",
    await inTab((tab) => measureApiName(tab, large)),
  );
  yield taskRow("Switch project, 1,002 tools", await inTab((tab) => measureSwitch(tab, large)));
  for (const input of corpus("openai.yaml", "kubernetes-core-v1.json", "discord.json")) {
    const file = await projectFile(input);
    yield taskRow(
      `Largest tool's form, ${input.name}`,
      await inTab((tab) => measureLargestTool(tab, file)),
    );
    if (input.name !== "openai.yaml") continue;
    const typing = await inTab(async (tab) => {
      await measureLargestTool(tab, file);
      return measureFieldName(tab);
    });
    yield* keyRows(`largest tool of ${input.name}`, typing);
  }

  yield* tryRows("3 tools", few.tried);
  yield* tryRows("1,002 tools", many.tried);
  for (const { name, path } of corpus("box.json")) {
    const tried = await inTab(async (tab) => {
      await importAll(tab, path);
      await selectFirstTool(tab);
      return measureTry(tab);
    });
    yield* tryRows(name, tried);
    const file = await projectFile({ name, path });
    for (const [what, searchMode, measure] of [
      ["first search", true, measureFirstSearch],
      ["what the model sees", false, measureFirstListing],
    ] as const) {
      const ours = await inTab(async (tab) => {
        await openProjectFile(tab, file);
        await tab.getByRole("checkbox", { name: "Search mode" }).setChecked(searchMode);
        return measure(tab);
      });
      yield { what: `Try, ${what}, ${name}`, unit: "ms", ours, goal: FIRST_RESULT_MS };
    }
  }

  {
    await using tab = await newTab(browser, url);
    await tab.page.goto("about:blank");
    yield* tableRows(tab.page);
  }

  for (const { path } of corpus("../sql/chinook-postgres.sql")) {
    const [ours, typing] = await inTab(async (tab) => {
      await importAll(tab, path);
      await selectFirstTool(tab);
      return [await measureQueryCheck(tab), await measureAlias(tab, "Query", QUERY)] as const;
    });
    yield { what: "Key to checked query, Chinook on PostgreSQL", unit: "ms", ours, goal: 100 };
    yield* keyRows("SQL on Chinook", typing);
  }
  for (const input of corpus("../graphql/linear.graphql")) {
    const file = await projectFile({ ...input, name: "linear" });
    const typing = await inTab(async (tab) => {
      await openProjectFile(tab, file);
      await selectFirstTool(tab);
      return measureAlias(tab, "Query or mutation", OPERATION);
    });
    yield* keyRows("GraphQL on Linear's schema", typing);
  }

  for (const { name, path } of corpus("openai.yaml")) {
    const step = await inTab((tab) => measureImport(tab, path));
    const what = `Import and download, ${name}`;
    yield { what, unit: "ms", ours: step.ms };
    yield taskRow(what, step);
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
