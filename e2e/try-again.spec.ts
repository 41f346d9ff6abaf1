// These make requests to a loopback listener, which the workbench's own `test` counts as a fault.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { fields } from "../lib/testing/projects/items.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { npm } from "../lib/testing/workspace.ts";
import { downloadAndBuild } from "./built.ts";
import { choose, codeTool, openTry, result, run, tab, withApi, withTools } from "./try.ts";
import { button, field, region, saveProjectFile } from "./workbench.ts";

test("an optional object can be left out again", async ({ page }) => {
  const input = fields({ "to?": fields({ city: { type: "string" }, zip: { type: "number" } }) });
  const echo = codeTool("shop_echo", "export default (input) => `got ${Object.keys(input)}.`;", {
    input,
  });
  await openTry(page, withTools([echo]));
  await choose(page, "Tool: shop_echo");
  await field(tab(page), "city").fill("Oslo");
  await field(tab(page), "zip").fill("1");
  await run(page);
  await expect(result(page)).toContainText("got to.");
  await field(tab(page), "zip").fill("not a number");
  await field(tab(page), "Send to").uncheck();
  await expect(field(tab(page), "city")).toHaveValue("");
  await run(page);
  await expect(result(page)).toContainText("got .");
});

test("a cancelled request stops waiting", async ({ page }) => {
  await using api = await mockApi(() => {});
  const slow = codeTool(
    "shop_slow",
    `export default async () => void (await fetch("${api.url}"));`,
  );
  await openTry(page, withTools([slow]));
  await run(page, "Tool: shop_slow");
  await button(tab(page), `Send for real to ${api.url}`).click();
  await expect(region(page, "HTTP request")).toContainText("Waiting…");
  await button(tab(page), "Cancel").click();
  await expect(region(page, "HTTP request")).toContainText("The call ended before a reply came.");
  await expect(tab(page)).not.toContainText("Waiting…");
});

test("a write that meets a CORS refusal says that it may have taken effect", async ({ page }) => {
  await using api = await mockApi();
  await using other = await mockApi();
  const request = (name, method) =>
    codeTool(name, "", {
      behaviour: "http",
      request: { apiId: "shop", method, path: "/pay", parameters: [], security: [] },
    });
  const project = withApi(api.url, [
    request("shop_pay", "POST"),
    request("shop_look", "GET"),
    codeTool("shop_own", `export default () => fetch("${api.url}", { method: "POST" });`),
    codeTool(
      "shop_second",
      `import { shopApi } from "../../apis/shop.js";
      export default async (_, context) => {
        await fetch("${other.url}").catch(() => {});
        return shopApi.send({ method: "POST", path: "/pay" }, context);
      };`,
    ),
  ]);
  project.apis[0].security = [];
  await openTry(page, project);
  async function send(name, origin, outcome) {
    await run(page, `Tool: ${name}`);
    await button(tab(page), `Send for real to ${origin}`).click();
    await expect(result(page)).toContainText(outcome);
  }

  await send("shop_pay", api.url, /CORS[^]*may have taken effect. Check whether it did/);
  // It arrived once, and with no preflight before it.
  expect(api.requests.map(({ method }) => method)).toEqual(["POST"]);
  await expect(tab(page)).not.toContainText("A browser does not send");

  await send("shop_own", api.url, "fetch failed");
  await expect(region(page, "HTTP request")).toContainText("It may have taken effect.");

  await send("shop_look", api.url, "CORS");
  await expect(tab(page)).not.toContainText("may have taken effect");
  await send("shop_second", other.url, `may reach only ${other.url}`);
  await expect(tab(page)).not.toContainText("may have taken effect");
});

const READS_ITS_SURROUNDINGS = `export default () => {
  const moved = new Date(2024, 2, 9, 2, 30);
  moved.setDate(10);
  const dates = [new Date(), moved, new Date(2024, 10, 3, 1, 30), new Date("2024-07-01T12:00"),
    new Date("2024-07-01"), new Date("July 1, 2024 12:00"), new Date("2024-07-01T12:00+02:00")];
  return [
    Date(), Date.now(), (1234.5).toLocaleString(), "ä".localeCompare("z"),
    new Intl.DateTimeFormat().resolvedOptions().timeZone, new Date().toLocaleTimeString("en-US"),
    ...dates.map((date) => [+date, date.getDay(), date.getHours(), date.getTimezoneOffset(),
      String(date), date.toLocaleString(), date.toLocaleDateString()].join()),
  ].join("\\n");
};`;

test.describe("an example that reads the clock, the zone and the locale", () => {
  test.use({ locale: "sv-SE", timezoneId: "America/New_York" });

  test("passes in the download, and in another browser", async ({ page, browser, baseURL }) => {
    test.slow();
    await page.clock.setSystemTime("2020-02-29T23:59:00Z");
    await openTry(page, withTools([codeTool("shop_when", READS_ITS_SURROUNDINGS)]));
    await run(page, "Tool: shop_when");
    await button(result(page), "Save as example").click();
    await expect(page.getByText("Saved the example")).toBeVisible();
    const project = JSON.parse(readFileSync(await saveProjectFile(page), "utf8"));
    const [example] = project.tools.at(-1).examples;
    expect(example.conditions).toMatchObject({ timeZone: "America/New_York", locale: "sv-SE" });
    expect(example.varies).toBeUndefined();

    const elsewhere = await browser.newPage({ baseURL, locale: "en-US", timezoneId: "Asia/Tokyo" });
    await openTry(elsewhere, project);
    await choose(elsewhere, "Tool: shop_when");
    await button(tab(elsewhere), "Check A call").click();
    await expect(region(elsewhere, "Examples")).toContainText("Passes");
    await elsewhere.close();

    await using folder = await downloadAndBuild(page);
    expect(await npm(folder.dir, "test")).toContain("shop_when: A call");
  });
});

test("a handler can log a value that contains itself, and a slow pattern is enforced", async ({
  page,
}) => {
  const code = `export default async (input, context) => {
    await context.log("info", Object.assign(input, { input }));
    return "logged";
  };`;
  const input = fields({ word: { type: "string", pattern: String.raw`^(\w+\s?)*\1$` } });
  await openTry(page, withTools([codeTool("shop_log", code, { input })]));
  await run(page, "Tool: shop_log", { word: "byebye" });
  await expect(result(page)).toContainText("logged");
  await run(page, "Tool: shop_log", { word: "no." });
  await expect(result(page)).toContainText("must match pattern");
});
