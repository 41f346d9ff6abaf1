import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import JSZip from "jszip";
import { exampleProject } from "../lib/project/starters/example.ts";
import { connect, textOf } from "../lib/testing/connect.ts";
import { changed } from "../lib/testing/projects/designs.ts";
import { openApi } from "../lib/testing/imports.ts";
import { append, freshFolder } from "../lib/testing/memory-folder.ts";
import { query } from "../lib/testing/reimports.ts";
import { installAndBuild } from "../lib/testing/workspace.ts";
import { unpacked } from "./built.ts";
import { dialog, drop, fileWith, finish, open } from "./import.ts";
import {
  button,
  chooseFromMenu,
  downloaded,
  downloadZip,
  expect,
  expectAccessible,
  field,
  outline,
  region,
  saveProjectFile,
  select,
  test,
} from "./workbench.ts";

const LOOKUP = "src/handlers/tools/orders_lookup.ts";
const startUpdate = (page) => chooseFromMenu(page, /^Project:/, "Update existing project…");
const downloadUpdate = (page) =>
  downloaded(page, () => button(page, "Download the update").click());
const savedText = async (page) => readFileSync(await saveProjectFile(page), "utf8");

test("a download that is edited on disk takes a new design, builds and answers", async ({
  page,
}) => {
  await open(page);
  await using owners = await unpacked(await downloadZip(page));
  const at = (path) => join(owners.dir, path);
  const picture = Buffer.from([0x89, 0xff, 0, 0xfe]);
  writeFileSync(at("logo.png"), picture);
  writeFileSync(at(".env"), "KEY=made-up-secret");
  mkdirSync(at("node_modules"));
  writeFileSync(at("node_modules/large.js"), "");
  writeFileSync(at("src/db.ts"), 'export const answer = "from my own file";\n');
  writeFileSync(
    at(LOOKUP),
    `import type { Input } from "../../tools/orders_lookup.js";
import { answer } from "../../db.js";
export default function lookup({ orderId }: Input): never {
  throw new Error(\`\${orderId} \${answer}\`);
}\n`,
  );
  appendFileSync(at("src/handlers/shared/orders.ts"), "// written on disk\n");

  await select(page, "orders_lookup");
  await field(page, "Name").fill("orders_find");
  await startUpdate(page);
  await field(page, "Project folder").setInputFiles(owners.dir);
  await expect(region(page, "Changes")).toContainText("// written on disk");
  await expectAccessible(page);
  await dialog(page)
    .getByRole("button", { name: /^orders_find.ts src\/handlers/ })
    .click();
  await expect(region(page, "Changes")).toContainText("the form cannot hold them");
  const zip = await downloadUpdate(page);

  const { files } = await JSZip.loadAsync(readFileSync(zip));
  expect(await files["orders-mcp-server/logo.png"].async("nodebuffer")).toEqual(picture);
  expect(Object.keys(files).filter((name) => /\.env$|node_modules|lookup/.test(name))).toEqual([]);
  expect(await savedText(page)).toContain("// written on disk");
  await button(page.getByRole("banner"), "Undo").click();
  expect(await savedText(page)).not.toContain("// written on disk");

  await using updated = await unpacked(zip);
  await installAndBuild(updated.dir);
  await using server = await connect(updated.dir);
  const call = { name: "orders_find", arguments: { orderId: "A-1001" } };
  expect(textOf(await server.client.callTool(call))).toContain("A-1001 from my own file");
});

test("a dropped zip of another project opens its own design", async ({ page }) => {
  const folder = freshFolder(changed(exampleProject, (p) => (p.server.name = "depot")));
  append(folder, LOOKUP, "// written on disk");
  const zip = new JSZip();
  for (const [path, text] of folder) zip.file(path, text);
  await open(page);
  await startUpdate(page);
  await button(page, "Choose a zip").waitFor();
  await drop(page, fileWith("notes.txt", "Not a project."));
  await expect(dialog(page).getByRole("alert")).toContainText("no .mcp-generator.json");
  await expectAccessible(page);
  await drop(page, fileWith("depot.zip", await zip.generateAsync({ type: "uint8array" })));
  await expect(field(page, "Design")).toHaveValue("folder");
  await downloadUpdate(page);
  expect(await savedText(page)).toMatch(/"depot"[^]*\/\/ written on disk/);
});

/** The download at a path, with one file changed, as a new zip. */
async function editedZip(zipPath, path, change) {
  const zip = await JSZip.loadAsync(readFileSync(zipPath));
  const name = `orders-mcp-server/${path}`;
  zip.file(name, change((await zip.file(name)?.async("string")) ?? ""));
  return fileWith("edited.zip", await zip.generateAsync({ type: "uint8array" }));
}
const textIn = async (zipPath, path) =>
  (await JSZip.loadAsync(readFileSync(zipPath))).file(`orders-mcp-server/${path}`)?.async("string");
const withLine = (text) => `${text}// written on disk\n`;

async function reviewZip(page, path) {
  await startUpdate(page);
  await field(page, "Project zip").setInputFiles(path);
  await button(page, "Download the update").waitFor();
}

test("a line that went into the form outlives an undo, until the person chooses", async ({
  page,
}) => {
  await open(page);
  const edited = await editedZip(await downloadZip(page), LOOKUP, withLine);
  await field(page, "Version").fill("2.0.0");
  await reviewZip(page, edited);
  await expect(field(page, "Keep")).toBeHidden();
  const first = fileWith("first.zip", readFileSync(await downloadUpdate(page)));
  await button(page.getByRole("banner"), "Undo").click();
  await select(page, "Server");
  await field(page, "Version").fill("3.0.0");

  await reviewZip(page, first);
  await dialog(page)
    .getByRole("button", { name: /^orders_lookup › code/ })
    .click();
  await expect(field(page, "Keep")).toHaveValue("folder");
  await expect(region(page, "Changes")).toContainText("// written on disk");
  await expectAccessible(page);
  const second = await downloadUpdate(page);
  expect(await textIn(second, LOOKUP)).toContain("// written on disk");
  expect(await textIn(second, "package.json")).toContain("3.0.0");
  expect(await savedText(page)).toContain("// written on disk");

  await button(page.getByRole("banner"), "Undo").click();
  await reviewZip(page, first);
  await dialog(page)
    .getByRole("button", { name: /^orders_lookup › code/ })
    .click();
  await field(page, "Keep").selectOption("open");
  await expect(dialog(page).getByRole("button", { name: /› code.*Yours/ })).toBeVisible();
  const third = await downloadUpdate(page);
  expect(await textIn(third, LOOKUP)).not.toContain("// written on disk");
  expect(await textIn(third, "mcp-project.json.old")).toContain("// written on disk");
});

test("edited generated files are merged, and the update builds with the edits", async ({
  page,
}) => {
  await open(page);
  await field(page, "Version").fill("2.0.0");
  let zip = await downloadZip(page);
  zip = await editedZip(zip, "src/tools/orders_lookup.ts", (t) =>
    t.replace("z.string()", "$&.trim()"),
  );
  zip = await editedZip(zip, "src/server.ts", (t) => t.replace("Look an order", "Look any order"));
  zip = await editedZip(zip, "dist/index.js", () => "// stale");
  await page.reload();
  await select(page, "orders_lookup");
  await field(page, "Name").fill("orders_find");
  await reviewZip(page, zip);
  await expect(dialog(page)).not.toContainText(/conflict|may be ahead/i);
  const result = await downloadUpdate(page);
  expect(await textIn(result, "dist/index.js")).toBeUndefined();

  await using updated = await unpacked(result);
  await installAndBuild(updated.dir);
  await using server = await connect(updated.dir);
  const call = { name: "orders_find", arguments: { orderId: " A-1001 " } };
  expect((await server.client.callTool(call)).isError).toBeFalsy();
  expect(server.client.getInstructions()).toContain("Look any order");
});

test("a conflict that stops the build says so", async ({ page }) => {
  await open(page);
  const zip = await editedZip(await downloadZip(page), "src/server.ts", (text) =>
    text.replace("registerOrdersLookup(server));", "$& // mine"),
  );
  await select(page, "orders_lookup");
  await field(page, "Name").fill("orders_find");
  await reviewZip(page, zip);
  await expect(dialog(page).getByRole("alert")).toContainText(
    "cannot build until you mend src/server.ts",
  );
  await expect(region(page, "Changes")).toContainText("src/tools/orders_lookup.ts, which is gone");
});

for (const [way, give] of Object.entries({
  opened: (page, path) => field(page, "Project file").setInputFiles(path),
  dropped: drop,
  async "unpacked and dropped"(page, path) {
    const folder = test.info().outputPath("unpacked");
    for (const entry of (await JSZip.loadAsync(readFileSync(path))).file(/./)) {
      fileWith(`unpacked/${entry.name}`, await entry.async("uint8array"));
    }
    await drop(page, join(folder, "orders-mcp-server"));
  },
})) {
  test(`a zip that is ${way} brings its edited handlers`, async ({ page }) => {
    await open(page);
    const zip = await editedZip(await downloadZip(page), LOOKUP, withLine);
    await give(page, await editedZip(zip, "src/server.ts", withLine));
    await expect(
      page.getByText(/with 1 edited file.*src\/server.ts are not in the form/),
    ).toBeVisible();
    expect(await savedText(page)).toContain("// written on disk");
  });
}

test("a newer description is reviewed, and keeps the person's edits", async ({ page }) => {
  const api = (name, paths) => fileWith(name, JSON.stringify(openApi(paths)));
  await open(page);
  await drop(page, api("1.json", { "/pets": { get: {} }, "/toys": { get: {} } }));
  await finish(page);
  await field(page, "Name").fill("shop_find_pets");

  const parameters = [query("kind", undefined, { required: true })];
  await drop(page, api("2.json", { "/pets": { get: { parameters }, post: {}, delete: {} } }));
  await expect(dialog(page)).toContainText("BreakingInput kind: new, and required.");
  await expect(dialog(page)).toContainText("2 can break a client");
  await expectAccessible(page);
  await dialog(page).getByLabel("shop_create_pet").uncheck();
  await dialog(page).getByLabel("shop_delete_pets").check();
  await button(dialog(page), "Update").click();
  const tools = outline(page).getByText(/^shop_/);
  await expect(tools).toHaveText(["shop_find_pets", "shop_delete_pets"]);
  await button(page.getByRole("banner"), "Undo").click();
  await expect(tools).toHaveText(["shop_find_pets", "shop_list_toys"]);
});
