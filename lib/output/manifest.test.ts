import { expect, test } from "vitest";
import { mergeManifest } from "./manifest.ts";

const base = { name: "a", scripts: { build: "one" }, dependencies: { old: "1", zod: "4.0.0" } };
const next = { name: "a", scripts: { build: "two" }, dependencies: { new: "2", zod: "4.0.0" } };
const print = (value) => `${JSON.stringify(value, null, "\t")}\n`.replaceAll("\n", "\r\n");

test("keeps the owner's additions, removals and layout", () => {
  const owners = {
    license: "MIT",
    scripts: { deploy: "go", build: "one" },
    dependencies: { constructor: "1", old: "1", pg: "8" },
  };
  expect(mergeManifest(base, next, print(owners))).toEqual({
    text: print({
      license: "MIT",
      scripts: { deploy: "go", build: "two" },
      dependencies: { constructor: "1", new: "2", pg: "8" },
    }),
    clashes: [],
  });
});

test("keeps the owner's value where both changed one, and names it", () => {
  const merged = mergeManifest(base, next, print({ ...base, scripts: { build: "mine" } }));
  expect(JSON.parse(merged.text)).toEqual({ ...next, scripts: { build: "mine" } });
  expect(merged.clashes).toEqual(["scripts.build"]);
});

test("keeps the owner's part of a section that is no longer generated", () => {
  const owners = { dependencies: { old: "1", pg: "8", zod: "4.1.0" } };
  expect(JSON.parse(mergeManifest(base, {}, print(owners)).text)).toEqual({
    dependencies: { pg: "8", zod: "4.1.0" },
  });
});

test("cannot merge into broken JSON", () => {
  expect(mergeManifest(base, next, "{,")).toBeUndefined();
});
