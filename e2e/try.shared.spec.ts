import { readFileSync } from "node:fs";
import { readImport } from "../lib/import/read.ts";
import { saveProject } from "../lib/project/format/save.ts";
import { measureTry } from "../scripts/bench/page/try.ts";
import { result } from "./try.ts";
import { expect, openProjectFile, outline, region, select, test } from "./workbench.ts";

const box = readImport({ text: readFileSync("../shared/corpus/openapi/box.json", "utf8") }).value;
const selection = box.summarise().operations.map(({ id }) => id);

for (const searchMode of [false, true]) {
  test(`a tool runs with all of Box imported${searchMode ? ", in search mode" : ""}`, async ({
    page,
  }) => {
    const options = { selection, searchMode, outputSchemas: true, baseUrl: "https://box.invalid" };
    const { project } = box.build(options).value;
    const tool = project.tools.find(({ request }) => request.path === "/files/{file_id}");
    await page.goto("./");
    await outline(page).waitFor();
    await openProjectFile(page, saveProject(project));
    await select(page, tool.name);
    await expect(region(page, "Code").locator(".view-lines")).toContainText("boxApi");

    const { firstResult, afterEdit } = await measureTry(page);
    console.log(
      `First result ${Math.round(firstResult)} ms, after an edit ${afterEdit.map(Math.round).join(", ")} ms`,
    );
    await expect(region(page, "HTTP request")).toContainText("GET https://box.invalid/files/");
    await expect(result(page)).toContainText('"type": "file"');
  });
}
