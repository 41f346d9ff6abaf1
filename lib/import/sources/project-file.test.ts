import JSZip from "jszip";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { limits } from "../../limits.ts";
import { zipProject } from "../../output/zip.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { saveProject } from "../../project/format/save.ts";
import { readProjectFile } from "./project-file.ts";

const text = saveProject(exampleProject);
const opened = { ok: true, value: exampleProject };

async function readZipOf(files) {
  const zip = new JSZip();
  for (const [path, content] of Object.entries(files)) zip.file(path, content);
  const options = { type: "uint8array", compression: "DEFLATE", compressionOptions: { level: 1 } };
  return readProjectFile(new Blob([await zip.generateAsync(options)]));
}

test("a download opens, and so does its project file as Windows saves it", async () => {
  expect(await readProjectFile(new Blob([await zipProject(compile(exampleProject))]))).toEqual(
    opened,
  );
  expect(await readProjectFile(new Blob([`\uFEFF${text.replaceAll("\n", "\r\n")}`]))).toEqual(
    opened,
  );
});

test("nothing else in a zip is unpacked", async () => {
  const files = {
    "a/big.json": new Uint8Array(limits.fileBytes + 1),
    "a/node_modules/b/mcp-project.json": "{}",
    "__MACOSX/mcp-project.json": "x",
    "a/mcp-project.json": text,
  };
  expect(await readZipOf(files)).toEqual(opened);
});

test("a zip with no project, or with two, is refused", async () => {
  expect((await readZipOf({ "a/package.json": "{}" })).message).toContain("no mcp-project.json");
  const two = await readZipOf({ "a/mcp-project.json": text, "b/mcp-project.json": text });
  expect(two.message).toContain("a/mcp-project.json, b/mcp-project.json");
});

test("a project in another encoding is refused, and not changed", async () => {
  const latin1 = Buffer.from(text.replace('"description": "', "$&é"), "latin1");
  expect((await readProjectFile(new Blob([latin1]))).message).toContain("not UTF-8");
  expect((await readZipOf({ "mcp-project.json": latin1 })).message).toContain("not UTF-8");
});
