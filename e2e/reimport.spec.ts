import { readFileSync } from "node:fs";
import { changed } from "../lib/testing/projects/designs.ts";
import { importAll, openApi } from "../lib/testing/imports.ts";
import { query } from "../lib/testing/reimports.ts";
import { dialog, drop, fileWith, open } from "./import.ts";
import {
  button,
  expect,
  expectAccessible,
  openProjectFile,
  saveProjectFile,
  test,
} from "./workbench.ts";

const api = (name, required) => {
  const parameters = [
    query(name, { type: "integer" }, { required: true }),
    query("note", undefined, { required }),
  ];
  return openApi({ "/orders": { get: { operationId: "order", parameters } } });
};
const edited = changed(importAll(api("qty", false)).project, ({ tools: [{ input, request }] }) => {
  input.fields[0].schema.description = "Boxes.";
  input.fields.pop();
  request.parameters.pop();
});

test("conflicts with a newer description are shown, and either side can be taken", async ({
  page,
}) => {
  await open(page);
  await openProjectFile(page, edited);
  await page.getByText("Opened mcp-project.json").waitFor();

  async function update(...outcomes: string[]) {
    await drop(page, fileWith("2.json", JSON.stringify(api("quantity", true))));
    await expect(dialog(page)).toContainText("BreakingThe API renamed input.qty to quantity");
    await expect(dialog(page)).toContainText("BreakingThe API now requires input.note");
    for (const name of outcomes) await dialog(page).getByRole("radio", { name }).check();
    await expectAccessible(page);
    await button(dialog(page), "Update").click();
    await expect(dialog(page)).toBeHidden();
    const [{ input, request }] = JSON.parse(
      readFileSync(await saveProjectFile(page), "utf8"),
    ).tools;
    expect(input.fields[0].schema.description).toBe("Boxes.");
    return [input.fields, request.parameters].map((list) => list.map(({ name }) => name).join());
  }

  expect(await update()).toEqual(["quantity,note", "quantity,note"]);
  await button(page.getByRole("banner"), "Undo").click();
  expect(await update("Call it qty", "Leave it out")).toEqual(["qty", "quantity"]);
});
