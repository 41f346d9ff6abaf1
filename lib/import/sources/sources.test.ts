import JSZip from "jszip";
import { expect, test } from "vitest";
import { emptyProject } from "../../project/starters/empty.ts";
import { openSource } from "./sources.ts";

const api = (path: string) => `openapi: 3.1.0\npaths:\n  ${path}:\n    get: {}\n`;
const project = JSON.stringify(emptyProject("saved"));

async function opened(given: Record<string, BlobPart>, entry?: string) {
  const files = Object.entries(given).map(([path, part]) => ({ path, blob: new Blob([part]) }));
  const result = await openSource({ files, entry }, () => {});
  if (!result.ok) return result.message;
  if ("project" in result.value) return result.value.project.server.name;
  return result.value.description.summarise().operations[0]?.id;
}

test("a project file opens under any name, also as Windows saves it", async () => {
  expect(await opened({ "copy (1).txt": `\uFEFF${project}\r\n` })).toBe("saved");
  expect(await opened({ "a.yaml": `\uFEFF${api("/a").replaceAll("\n", "\r\n")}` })).toBe("GET /a");
});

test("of a project and a description in one folder, the one nearer the top is meant", async () => {
  expect(await opened({ "x/mcp-project.json": project, "x/docs/a.yaml": api("/a") })).toBe("saved");
  expect(await opened({ "x/mcp/mcp-project.json": project, "x/a.yaml": api("/a") })).toBe("GET /a");
});

test("one of several descriptions can be chosen, and other files are not read", async () => {
  const files = { "a.yaml": api("/a"), "b.yaml": api("/b"), "logo.png": new Uint8Array([0xff]) };
  expect([await opened(files), await opened(files, "b.yaml")]).toEqual(["GET /a", "GET /b"]);
});

test("a refusal names the file", async () => {
  expect(await opened({ "a.yaml": Buffer.from(`\uFEFF${api("/a")}`, "utf16le") })).toMatch(
    /^a.yaml is not UTF-8/,
  );
  expect(await opened({ "p.json": '{"formatVersion":99}' })).toMatch(/^p.json: .*newer/);
});

const latin1 = (text: string) => Buffer.from(text, "latin1");

async function zipped(files: Record<string, string | Buffer>) {
  const zip = new JSZip();
  for (const [path, content] of Object.entries(files)) zip.file(path, content);
  return { "all.zip": await zip.generateAsync({ type: "arraybuffer" }) };
}

test.each([
  ["a folder", async (files) => files],
  ["a zip", zipped],
])("in %s, text in another encoding is refused, unless it goes unused", async (_, packed) => {
  const sql = latin1("CREATE TABLE café (id int);");
  expect(await opened(await packed({ "a.yaml": latin1(api("/café")), "b.json": "{}" }))).toMatch(
    /^a.yaml is not UTF-8/,
  );
  expect(await opened(await packed({ "1.sql": "CREATE TABLE a (id int);", "2.sql": sql }))).toMatch(
    /^2.sql is not UTF-8/,
  );
  expect(await opened(await packed({ "a.yaml": api("/a"), "db.sql": sql }))).toBe("GET /a");
});
