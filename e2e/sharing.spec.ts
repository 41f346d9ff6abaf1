import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { setAt } from "../lib/project/edits.ts";
import { exampleProject } from "../lib/project/example.ts";
import {
  button,
  downloaded,
  downloadZip,
  expect,
  field,
  openProjectFile,
  region,
  test,
} from "./workbench.ts";

const version1 = readFileSync("lib/project/fixtures/version-1.link.txt", "utf8").trim();

async function expectProjects(page, count) {
  await page.getByRole("button", { name: /^Project:/ }).click();
  await expect(page.getByRole("menuitemradio")).toHaveCount(count);
  await page.keyboard.press("Escape");
}

test.beforeEach(({ page }) => page.goto("./"));

test("a link opens once, as a new project, and reaches no server", async ({ page, context }) => {
  await field(page, "Name").fill("注文-mcp-server");
  await button(page, "Share").click();
  const link = await field(page, "Link").inputValue();
  await page.keyboard.press("Escape");
  await expect(button(page, "Share")).toBeFocused();
  await field(page, "Name").fill("changed-since");

  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url() + (request.postData() ?? "")));
  await page.goto("about:blank");
  await page.goto(link);
  await expect(field(page, "Name")).toHaveValue("注文-mcp-server");
  await page.reload();
  await expect(field(page, "Name")).toHaveValue("注文-mcp-server");
  await expectProjects(page, 2);
  expect(requests.join()).not.toContain(link.slice(-40));

  await page.goto(link.slice(0, -30));
  await expect(page.getByRole("alert").filter({ hasText: "not opened" })).toContainText(
    "cut short",
  );
  await expectProjects(page, 2);
});

test("a link pasted over an open page runs nothing, whichever tab is showing", async ({ page }) => {
  await page.getByRole("tab", { name: "Try" }).click();
  await region(page, "Try").getByText("What the model sees").click();
  await expect(region(page, "Try")).toContainText("orders_refund");
  const started: string[] = [];
  page.on("worker", (worker) => started.push(worker.url()));
  await page.goto(`./${version1}`);
  await expect(region(page, "Try")).toContainText("cafe_order");
  await expect(region(page, "Try")).not.toContainText("orders_refund");
  expect(started).toEqual([]);
});

test("a project too large for a link is offered as a file", async ({ page }) => {
  const text = randomBytes(40_000).toString("hex");
  await openProjectFile(page, setAt(exampleProject, ["resources", 0, "text"], text));
  await page.getByText("Opened mcp-project.json").waitFor();
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  const file = await downloaded(page, () => button(page, "Save mcp-project.json").click());
  expect(readFileSync(file, "utf8")).toContain(text);
});

test("a downloaded zip opens beside the project that it came from", async ({ page }) => {
  await field(page, "Version").fill("1.2.3");
  const zip = await downloadZip(page);
  await field(page, "Version").fill("2.0.0");
  await field(page, "Project file").setInputFiles(zip);
  await expect(field(page, "Version")).toHaveValue("1.2.3");
  await button(page, "Go back").click();
  await expect(field(page, "Version")).toHaveValue("2.0.0");
});
