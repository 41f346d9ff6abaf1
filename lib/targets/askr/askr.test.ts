// What can be told of an Askr project without Askr. lib/testing/servers/askr.test.ts runs one.
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { askrSources } from "./sources.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { onAskr } from "../../testing/askr.ts";
import { changed } from "../../testing/projects/designs.ts";
import { freshFolder } from "../../testing/memory-folder.ts";
import { teamProject } from "../../testing/projects/team-project.ts";
import { temporaryFolder, writeFiles } from "../../testing/workspace.ts";

const team = (server) => changed(teamProject(server), (p) => p.tools.pop());
const deploy = { docker: true, bundle: true, registry: true, workflow: true };

describe.each([
  ["an empty project", emptyProject()],
  ["the example", exampleProject],
  ["scopes on stdio", team({ transport: "stdio" })],
  ["a token over HTTP", team({ transport: "http", signIn: "token", pageSize: 2 })],
  ["every feature", team({ signIn: "oauth", stateful: true, searchMode: true, deploy })],
])("%s", (_name, project) => {
  const texts = freshFolder(onAskr(project));
  const { dependencies, devDependencies, engines } = JSON.parse(texts.get("package.json"));

  test("has the handlers of the SDK targets, byte for byte", () => {
    const handlers = (folder) => [...folder].filter(([path]) => path.startsWith("src/handlers/"));
    expect(handlers(texts)).toEqual(handlers(freshFolder(project)));
  });

  test("runs on Askr and no SDK, on Node 24, with no lockfile", () => {
    expect(Object.keys(dependencies)).toContain("@askrjs/server");
    expect(Object.keys(dependencies).join()).not.toContain("@modelcontextprotocol");
    expect(engines.node).toBe(">=24.0");
    expect(texts.has("package-lock.json")).toBe(false);
    expect([...texts.values()].join()).not.toMatch(/npm ci|cache: npm|20\.12/);
    for (const { commit } of askrSources) expect(texts.get("README.md")).toContain(commit);
  });

  test("imports only files and names that it has, and packages that it declares", async () => {
    await using folder = await temporaryFolder();
    await writeFiles(folder.dir, compile(onAskr(project)).files);
    const { metafile, warnings } = await build({
      entryPoints: [...texts.keys()].flatMap((path) =>
        /^(src|test|scripts)\/.*\.ts$/.test(path) ? join(folder.dir, path) : [],
      ),
      outdir: folder.dir,
      bundle: true,
      splitting: true,
      format: "esm",
      packages: "external",
      write: false,
      metafile: true,
    });
    expect(warnings).toEqual([]);
    const packages = Object.values(metafile.outputs)
      .flatMap(({ imports }) => imports)
      .filter(({ external, path }) => external && !path.startsWith("node:"))
      .map(({ path }) => /^(@[^/]+\/)?[^/]+/.exec(path)[0]);
    expect(Object.keys({ ...dependencies, ...devDependencies })).toEqual(
      expect.arrayContaining(packages),
    );
  });
});

test("each scope becomes part of its registration's own requirement", () => {
  const texts = freshFolder(onAskr(team({ signIn: "token" })));
  expect(texts.get("src/tools/payroll.ts")).toContain(
    'auth: allOf(requireScope("hr:read"), requireScope("staff")),',
  );
  for (const path of ["resources/budget", "resources/person", "prompts/review"])
    expect(texts.get(`src/${path}.ts`)).toContain('auth: requireScope("staff"),');
  expect(texts.get("src/tools/echo.ts")).not.toContain("auth");
});

test("a tool that must ask first is not served", () => {
  const texts = freshFolder(onAskr(teamProject({})));
  expect(texts.has("src/tools/erase.ts")).toBe(false);
  expect(texts.get("src/server.ts")).not.toMatch(/erase/i);
  expect(texts.get("README.md")).toContain("Askr cannot ask the user to confirm");
});
