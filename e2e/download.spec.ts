import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { connect, textOf } from "../lib/testing/connect.ts";
import { downloadAndBuild } from "./built.ts";
import {
  button,
  downloadZip,
  expect,
  field,
  region,
  saveProjectFile,
  test,
  writeCode,
} from "./workbench.ts";

const HANDLER = `import type { Input, Output } from "../../tools/weather_forecast.js";
import { outlookFor } from "../shared/helpers.js";

export default function forecast({ city, days }: Input): Output {
  return { outlook: outlookFor(city), days };
}
`;

async function addField(scope, name, type) {
  await button(scope, "Add field").click();
  await field(scope, "Field name").last().fill(name);
  await field(scope, "Type").last().selectOption(type);
  await field(scope, "Field description").last().fill(`The ${name} of the forecast.`);
}

async function describeTool(page) {
  await button(page, "Add module").click();
  await writeCode(
    page,
    "Module code",
    'export const outlookFor = (city: string) => (city === "Oslo" ? "rain" : "sun");',
  );

  await button(page, "Add tool").click();
  await field(page, "Name").fill("weather_forecast");
  await field(page, "Description").fill(
    "Forecast the weather in a city. Returns the outlook. Do not use it for past days.",
  );
  const input = region(page, "Input");
  await addField(input, "city", "String");
  await addField(input, "days", "Integer");
  await button(input, "Field options").last().click();
  await field(input, "Maximum").fill("7");
  await field(input, "Default").fill("3");
  await expect(input.getByRole("tabpanel")).toContainText(".max(7)");
  await input.getByRole("tab", { name: "Type", exact: true }).click();
  await expect(input.getByRole("tabpanel")).toContainText("city: string");

  await button(page, "Add output schema").click();
  const output = region(page, "Output");
  await addField(output, "outlook", "Enum");
  await button(output, "Add value").click();
  await page.keyboard.type("sun\nrain");
  await addField(output, "days", "Integer");
  await writeCode(page, "Handler code", HANDLER);
  await field(page, "Read-only").check();
}

async function describeResource(page, name, uri, text) {
  await button(page, "Add resource").click();
  await field(page, "Name").fill(name);
  await field(page, "URI").fill(uri);
  await field(page, "Description").fill("Background on where the forecasts come from.");
  await field(page, "Text").fill(text);
}

async function describePrompt(page) {
  await button(page, "Add prompt").click();
  await field(page, "Name").fill("pack");
  await field(page, "Description").fill("Suggest what to pack for a trip to a city.");
  await button(page, "Add argument").click();
  await field(page, "Argument name").fill("city");
  await field(page, "Argument description").fill("Where the trip goes.");
  await field(page, "Message text").fill("What should I pack for {{city}}?");
}

test("a server made in the form alone installs, builds and answers a client", async ({ page }) => {
  test.setTimeout(240_000);
  await page.goto("./");
  await page.getByRole("button", { name: "New project" }).click();
  await field(page, "Name").fill("weather-mcp-server");
  await field(page, "Description").fill("Weather forecasts for cities.");
  await describeTool(page);
  await describeResource(page, "sources", "docs://sources", "From the weather service.");
  await describeResource(page, "station", "stations://{city}", "The station in {{city}}.");
  await describePrompt(page);
  await expect(region(page, "Problems")).toContainText("No problems");

  await using built = await downloadAndBuild(page);
  await using connection = await connect(built.dir);
  const { client } = connection;

  const forecast = (input) => client.callTool({ name: "weather_forecast", arguments: input });
  expect((await forecast({ city: "Oslo" })).structuredContent).toEqual({
    outlook: "rain",
    days: 3,
  });
  const refused = await forecast({ city: "Oslo", days: 8 });
  expect(refused.isError).toBe(true);
  expect(textOf(refused)).toContain("days");

  const read = async (uri) => (await client.readResource({ uri })).contents;
  expect(await read("docs://sources")).toMatchObject([{ text: "From the weather service." }]);
  expect(await read("stations://San%20Jos%C3%A9")).toMatchObject([
    { text: "The station in San José." },
  ]);

  const { messages } = await client.getPrompt({ name: "pack", arguments: { city: "Oslo" } });
  expect(messages).toMatchObject([
    { role: "user", content: { text: "What should I pack for Oslo?" } },
  ]);
});

test("the download has the same bytes as the command line's", async ({ page }) => {
  await page.goto("./");
  await field(page, "Description").fill('Orders, "commandes", 注文.');
  const fromPage = readFileSync(await downloadZip(page));
  const fromCommand = test.info().outputPath("command.zip");
  const project = await saveProjectFile(page);
  execFileSync(process.execPath, ["dist/cli.js", "generate", project, "--out", fromCommand]);
  expect(fromPage.equals(readFileSync(fromCommand))).toBe(true);
});
