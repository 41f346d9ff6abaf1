import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { applyEdits, setAt } from "../../edit/paths.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { changed } from "../../testing/projects/designs.ts";
import { codeTool } from "../../testing/projects/items.ts";
import { teamProject } from "../../testing/projects/team-project.ts";

const sound = teamProject({ signIn: "oauth", stateful: true });
const known = new Set(compile(sound).problems.map(({ code }) => code));
const problemsOf = (project) => compile(project).problems.filter(({ code }) => !known.has(code));
const pathsOf = (project) => compile(project).files.map(({ path }) => path);

test.each([
  [["tools", 0, "scopes"], ["two words"], "scope-name", "echo"],
  [["prompts", 0, "scopes"], [""], "scope-name", "greet"],
  [["prompts", 1, "completeCode"], "export const a = 1;", "no-default-export", "review"],
  [["settings", 1, "callerHeader"], "AUTHORIZATION", "caller-header", "API_KEY"],
  [["settings", 1, "callerHeader"], "Mcp-Session-Id", "caller-header", "API_KEY"],
  [["settings", 1, "callerHeader"], "X Key", "caller-header", "API_KEY"],
  [["settings", 0, "callerHeader"], "X-Url", "address-from-caller", "upstream"],
])("%j as %j is the error %s, which leaves %s out", (path, value, code, name) => {
  const project = setAt(sound, path, value);
  expect(problemsOf(project)).toContainEqual(expect.objectContaining({ code, severity: "error" }));
  expect(compile(project).leftOut.map((item) => item.name)).toContain(name);
});

test.each([
  [{ stateful: true }, ["scopes-without-sign-in"]],
  [{ signIn: "token" }, ["confirm-stateless", "announce-stateless"]],
  [{ transport: "stdio" }, ["announce-stateless"]],
])("the server %j is warned of %j, and the fix ends that", (server, codes) => {
  const project = teamProject(server);
  const problems = problemsOf(project);
  expect(problems.map(({ code }) => code)).toEqual(codes);
  expect(problemsOf(applyEdits(project, problems[0].fix.edits))).toEqual([]);
});

test("suggestions can follow a renamed variable", () => {
  const renamed = changed(sound, ({ resources }) =>
    Object.assign(resources[3], { uri: "room://{level}", text: "" }),
  );
  const [{ code, fix }] = problemsOf(renamed);
  expect(code).toBe("suggestions-unused");
  expect(applyEdits(renamed, fix.edits).resources[3].suggestions).toEqual([
    { variable: "level", values: ["ground", "roof"] },
  ]);
});

test.each([0, -1, 1.5])("a page size of %d is warned of, and not used", (size) => {
  const project = setAt(sound, ["server", "pageSize"], size);
  expect(problemsOf(project).map(({ code }) => code)).toEqual(["page-size"]);
  expect(pathsOf(project)).not.toContain("src/runtime/features/paging.ts");
});

test("more pages than the official client reads are warned of", () => {
  const project = changed(sound, (copy) => {
    copy.server.pageSize = 1;
    copy.tools = Array.from({ length: 65 }, (_, n) => codeTool(`tool_${n}`, ""));
  });
  expect(problemsOf(project).find(({ code }) => code === "too-many-pages").fix.label).toBe(
    "Use pages of 2",
  );
});

test("a project gets the code and packages of only the features that it uses", () => {
  const optional = (project) =>
    pathsOf(project).filter((path) => /runtime\/(access|features)\//.test(path));
  const manifest = (project) =>
    compile(project)
      .files.find(({ path }) => path === "package.json")
      .text();
  const plain = (server) => ({
    ...emptyProject(),
    server: { ...sound.server, signIn: undefined, stateful: false, ...server },
    tools: [codeTool("one", "")],
  });
  expect(optional(plain({}))).toEqual([]);
  expect(optional(plain({ transport: "stdio", signIn: "oauth" }))).toEqual([]);
  expect(optional(plain({ signIn: "token" }))).toEqual([
    "src/runtime/access/bearer.ts",
    "src/runtime/access/caller-limits.ts",
    "src/runtime/access/require-sign-in.ts",
    "src/runtime/access/sign-in.ts",
    "src/runtime/access/token.ts",
  ]);
  expect(manifest(plain({ signIn: "token" }))).not.toContain("jose");
  expect(manifest(plain({ signIn: "oauth" }))).toContain("jose");
});
