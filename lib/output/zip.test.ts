import JSZip from "jszip";
import { afterEach, expect, test, vi } from "vitest";
import { file } from "../emit/file.ts";
import { zipProject } from "./zip.ts";

const compilation = {
  folder: "demo",
  files: [file("README.md", () => "注文 \uD800\r\n"), file("src/index.ts", () => "")],
};

afterEach(() => vi.useRealTimers());

test("holds one folder, with each text in UTF-8", async () => {
  const zip = await JSZip.loadAsync(await zipProject(compilation));
  expect(Object.keys(zip.files)).toEqual(["demo/README.md", "demo/src/index.ts"]);
  expect(await zip.file("demo/README.md").async("nodebuffer")).toEqual(
    Buffer.from("注文 \uFFFD\r\n"),
  );
});

test("gives the same bytes on another day", async () => {
  const today = await zipProject(compilation);
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(2040, 5, 5) });
  expect(await zipProject(compilation)).toEqual(today);
});
