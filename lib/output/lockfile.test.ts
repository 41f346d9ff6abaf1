import { expect, test } from "vitest";
import { exampleProject } from "../project/starters/example.ts";
import { changed } from "../testing/projects/designs.ts";
import { freshFolder, regenerate } from "../testing/memory-folder.ts";

const LOCK = "package-lock.json";
const onSdk1 = changed(exampleProject, (p) => (p.server.target = "sdk-1"));
const withExtra = changed(exampleProject, (p) =>
  p.dependencies.push({ id: "pg", name: "pg", version: "^8.0.0" }),
);

function edit(folder, path, change) {
  const value = JSON.parse(folder.get(path));
  change(value);
  folder.set(path, JSON.stringify(value, null, 2));
}

/** The folder after `npm install mine`. */
function withOwnDependency(project) {
  const folder = freshFolder(project);
  edit(folder, "package.json", (manifest) => (manifest.dependencies.mine = "^1.0.0"));
  edit(folder, LOCK, ({ packages }) => {
    packages[""].dependencies.mine = "^1.0.0";
    packages["node_modules/mine"] = { version: "1.2.0", dependencies: { inner: "2" } };
    packages["node_modules/mine/node_modules/inner"] = { version: "2.0.0" };
  });
  return folder;
}

test("a lockfile that npm rewrote is left alone while it fits", () => {
  const folder = withOwnDependency(exampleProject);
  const project = changed(exampleProject, (p) => (p.server.version = "2.0.0"));
  const { changes, writes } = regenerate(folder, project);
  expect(writes.has(LOCK)).toBe(false);
  expect(changes).toContainEqual({ action: "merge", path: "package.json" });
});

test("a change of target swaps the SDK's packages and keeps the owner's", () => {
  const folder = withOwnDependency(onSdk1);
  expect(regenerate(folder, exampleProject).changes).toContainEqual({
    action: "merge",
    path: LOCK,
  });
  expect(JSON.parse(folder.get(LOCK))).toEqual(
    JSON.parse(withOwnDependency(exampleProject).get(LOCK)),
  );
});

test("a dependency that only npm can resolve leaves every pin in place", () => {
  const untouched = freshFolder(exampleProject);
  regenerate(untouched, withExtra);
  expect(untouched).toEqual(freshFolder(withExtra));

  const byHand = freshFolder(exampleProject);
  edit(byHand, "package.json", (manifest) => (manifest.dependencies.mine = "^1.0.0"));
  regenerate(byHand, exampleProject);
  expect(byHand.get(LOCK)).toBe(freshFolder(exampleProject).get(LOCK));

  const { changes } = regenerate(withOwnDependency(exampleProject), withExtra);
  expect(changes).toContainEqual({
    action: "keep",
    path: LOCK,
    note: expect.stringContaining("npm install"),
  });
});
