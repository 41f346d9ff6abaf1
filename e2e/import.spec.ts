import { readFileSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import JSZip from "jszip";
import { limits } from "../lib/limits.ts";
import { emptyProject } from "../lib/project/starters/empty.ts";
import { dialog, drop, fileWith, finish, open } from "./import.ts";
import { run } from "./try.ts";
import {
  button,
  expect,
  expectAccessible,
  field,
  outline,
  paste,
  region,
  saveProjectFile,
  test,
} from "./workbench.ts";

const described = (paths) =>
  JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Birds", version: "1" },
    servers: [{ url: "https://birds.example" }],
    paths,
  });
const operation = (operationId, tag, more = {}) => ({
  operationId,
  tags: [tag],
  summary: `Does ${operationId}`,
  ...more,
});
const birds = described({
  "/birds": {
    get: operation("listBirds", "birds"),
    post: operation("addBird", "birds"),
    delete: operation("clearBirds", "birds"),
  },
  "/nests": {
    get: operation("listNests", "nests"),
    put: operation("setNests", "nests", { deprecated: true }),
    patch: operation("mendNests", "nests"),
  },
});

const box = (page, name) => dialog(page).getByRole("checkbox", { name });
const saved = async (page) => readFileSync(await saveProjectFile(page), "utf8");

test("the picker chooses by tag, search and keyboard, and one undo takes the import back", async ({
  page,
}) => {
  await open(page);
  const before = await saved(page);
  await drop(page, fileWith("birds.json", birds));
  await expect(dialog(page)).toContainText("4 of 6 selected");
  await expect(dialog(page)).toContainText(/B · about [\d,]+ tokens/);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
  await expect(button(dialog(page), "Import")).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1440, height: 900 });

  await button(page, "Select none").click();
  await box(page, "All of nests").check();
  await field(page, "Search operations").fill("get birds");
  await expect(box(page, "All of nests")).toBeHidden();
  await box(page, "All of birds").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(dialog(page)).toContainText("4 of 6 selected");

  await field(dialog(page), "Base URL").fill("birds");
  await expect(dialog(page).getByRole("alert")).toContainText("base URL");
  await field(dialog(page), "Base URL").fill("https://test.birds.example");
  await field(page, "Add to this project").check();
  await finish(page);
  await expect(outline(page)).toContainText("birds_list_birds");
  await expect(outline(page)).toContainText("orders_lookup");
  await expect(outline(page)).not.toContainText("birds_add_bird");
  await expect(field(page, "Base URL")).toHaveValue("https://test.birds.example");

  await page.keyboard.press("ControlOrMeta+Z");
  expect(await saved(page)).toBe(before);
});

test("an import replaces the example with one undo back, or starts a project beside it", async ({
  page,
}) => {
  await open(page);
  const before = await saved(page);
  await drop(page, fileWith("birds.json", birds));
  await finish(page);
  await expect(outline(page)).toContainText("birds_list_birds");
  await expect(outline(page)).not.toContainText("orders_lookup");
  await page.keyboard.press("ControlOrMeta+Z");
  expect(await saved(page)).toBe(before);

  await drop(page, fileWith("birds.json", birds));
  await field(page, "Start a new project").check();
  await finish(page);
  await expect(outline(page)).not.toContainText("orders_lookup");
  await button(page, "Go back").click();
  await expect(outline(page)).toContainText("orders_lookup");
});

test("a pasted cURL command becomes a tool, without its secret", async ({ page }) => {
  await open(page);
  const command =
    "curl https://birds.example/birds?limit=5 -H 'Authorization: Bearer s3cr3t-value'" +
    ` --json '{"name":"Wren"}'`;
  await paste(page, command);
  await finish(page);
  await expect(field(page, "Path")).toHaveValue("/birds");
  const text = await saved(page);
  expect(JSON.parse(text).apis[0].credentials).toMatchObject([{ type: "bearer" }]);
  expect(text).not.toContain("s3cr3t");

  await page.getByRole("tab", { name: "Try" }).click();
  await run(page);
  await expect(region(page, "HTTP request")).toContainText(/limit=5.*"name": ?"Wren"/s);

  await expect(field(page, "Sample arguments")).toHaveValue(/Wren/);
  await field(page, "Sample arguments").fill("");
  expect(await saved(page)).not.toContain("Wren");
  await expect(field(page, "Sample arguments")).toBeVisible();
});

test("a folder, a zip, a tool list and a project file each open as what they are", async ({
  page,
}) => {
  const parts = {
    "api/openapi.json": described({ "/eggs": { $ref: "paths/eggs.yaml" } }),
    "api/paths/eggs.yaml": "get:\n  operationId: listEggs\n",
  };
  const zip = new JSZip();
  const [entry] = Object.entries(parts).map(
    ([path, text]) => zip.file(path, text) && fileWith(path, text),
  );
  await open(page);
  for (const path of [
    dirname(entry!),
    fileWith("api.zip", await zip.generateAsync({ type: "uint8array" })),
  ]) {
    await drop(page, path);
    await expect(box(page, "GET /eggs")).toBeChecked();
    await page.keyboard.press("Escape");
    await expect(dialog(page)).toBeHidden();
  }

  await button(page, "Import").click();
  const tools = [{ name: "birds_count", inputSchema: { type: "object" } }];
  await field(page, "Files to import").setInputFiles(
    fileWith("tools.json", JSON.stringify({ tools })),
  );
  await expect(box(page, "TOOL birds_count")).toBeChecked();
  await expect(field(dialog(page), "Base URL")).toBeHidden();
  await finish(page);
  await expect(outline(page)).toContainText("birds_count");

  await drop(page, fileWith("mcp-project.json", JSON.stringify(emptyProject("dropped-server"))));
  await expect(button(page, "Project: dropped-server")).toBeVisible();
});

test("thousands of operations are listed a screenful at a time, with search mode on offer", async ({
  page,
}) => {
  const paths = Array.from({ length: 3000 }, (_, at) => [
    `/things/${at}`,
    { get: operation(`thing${at}`, `tag ${Math.floor(at / 50)}`) },
  ]);
  await open(page);
  await drop(page, fileWith("many.json", described(Object.fromEntries(paths))));
  await expect(dialog(page)).toContainText("3,000 of 3,000 selected");
  expect(await dialog(page).getByRole("checkbox").count()).toBeLessThan(100);
  await button(dialog(page), "Import").click();
  await button(page, "Cancel").click();

  await button(page, "Select none").click();
  await field(page, "Search operations").fill("things/29");
  await button(page, "Select 111").click();
  await box(page, "Search mode").check();
  await finish(page);
  await region(page, "Problems")
    .getByRole("button", { name: /tokens/ })
    .click();
  await expect(dialog(page)).toContainText("3 listed");
  await expectAccessible(page);
  await box(page, "Search mode").uncheck();
  await expect(dialog(page)).toContainText("111 listed");
  await dialog(page).getByText("birds_get_thing2900", { exact: true }).click();
  await expect(field(page, "Path")).toHaveValue("/things/2900");
});

test("what cannot be imported is refused, and the page goes on working", async ({ page }) => {
  const huge = fileWith("huge.json", "");
  truncateSync(huge, limits.fileBytes + 1);
  const levels = Array.from(
    { length: 12 },
    (_, at) => `a${at + 1}: &a${at + 1} [${Array(10).fill(`*a${at}`).join(", ")}]`,
  );
  const bomb = ["openapi: 3.1.0", "a0: &a0 word", ...levels].join("\n");
  await open(page);
  for (const [path, reason] of [
    [fileWith("letter.txt", "Dear reader, this is a letter."), "no API description"],
    [huge, "size limit of 64 MB"],
    [fileWith("bomb.yaml", bomb), "aliases expand past"],
  ] as const) {
    await drop(page, path);
    await expect(dialog(page).getByRole("alert")).toContainText(reason);
  }
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "Add tool").click();
  await expect(field(page, "Name")).toBeFocused();
});
