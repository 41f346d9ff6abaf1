// From the command line to a built server, which calls a real GraphQL server.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { buildCommandLine, readTree } from "../testing/command-line.ts";
import { connect, textOf } from "../testing/connect.ts";
import { graphqlServer, TRACKER_SCHEMA } from "../testing/services/graphql.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { installAndBuild, npm } from "../testing/workspace.ts";

const OPERATIONS = `
# Finds one issue, with the person
# who works on it.
query Issue($id: ID!) { issue(id: $id) { ...Told assignee { name } } }

query Issues($filter: IssueFilter, $first: Int = 2, $after: String) {
  found: issues(filter: $filter, first: $first, after: $after) {
    nodes { id }
    pageInfo { hasNextPage endCursor }
  }
}

mutation IssueCreate($input: IssueInput!) { issueCreate(input: $input) { success } }

fragment Told on Issue { title points }
`;

const failing = (message) => () => Promise.reject(new Error(message));
const tracker = graphqlServer(TRACKER_SCHEMA, {
  issue: ({ id }) =>
    id === "gone"
      ? failing("No such issue")()
      : id === "hidden"
        ? { assignee: failing("Private") }
        : {},
  issues({ first, after = "0" }) {
    const ids = [1, 2, 3, 4, 5].slice(Number(after), Number(after) + first);
    const pageInfo = { hasNextPage: ids.at(-1) < 5, endCursor: String(ids.at(-1)) };
    return { nodes: ids.map((id) => ({ id })), pageInfo };
  },
});

let cli, cwd, api, server;
const write = (path, text) => writeFileSync(join(cwd, path), text);
const run = (line) => cli.run(cwd, line.split(" "));
const projectIn = (out) => JSON.parse(readFileSync(join(cwd, out, "mcp-project.json"), "utf8"));
const call = (name, args) => server.client.callTool({ name: `tracker_${name}`, arguments: args });
const generate = (schema, out) =>
  run(`generate tracker.graphql --schema ${schema} --base-url ${api.url}/api/ --out ${out}`);

beforeAll(async () => {
  [cli, api] = await Promise.all([buildCommandLine(), mockApi()]);
  cwd = join(cli.home, "work");
  mkdirSync(cwd);
  write("tracker.graphql", OPERATIONS);
  write("schema.graphql", TRACKER_SCHEMA);
  write("newer.graphql", TRACKER_SCHEMA.replace("success:", "done:"));
  const { status, stderr } = generate("schema.graphql", "built");
  if (status !== 0) throw new Error(stderr);
  await installAndBuild(join(cwd, "built"));
  server = await connect(join(cwd, "built"), { env: { TRACKER_AUTHORIZATION: "made-up-key" } });
});
beforeEach(() => {
  api.answer(tracker);
  api.requests.length = 0;
});
afterAll(async () => {
  await server?.[Symbol.asyncDispose]();
  await api[Symbol.asyncDispose]();
  cli.remove();
});

test("each named operation is a tool, in a project that type-checks with no GraphQL package", async () => {
  expect((await server.client.listTools()).tools).toMatchObject([
    {
      name: "tracker_issue",
      description: "Finds one issue, with the person who works on it.",
      annotations: { readOnlyHint: true },
      inputSchema: { required: ["id"], properties: { id: { description: "Such as ENG-42." } } },
    },
    { name: "tracker_issues" },
    { name: "tracker_issue_create", annotations: { readOnlyHint: false, destructiveHint: false } },
  ]);
  expect(readFileSync(join(cwd, "built/package-lock.json"), "utf8")).not.toContain("/graphql");
  await npm(join(cwd, "built"), "run", "typecheck");
});

test("only GraphQL makes the command load the package, and the library needs no step for it", () => {
  const bare = join(cli.home, "bare");
  cpSync(join(cli.home, "dist"), bare, { recursive: true });
  rmSync(join(bare, "graphql.cjs"));
  const holders = [...readTree(bare)].filter(([, text]) => text.includes("Cannot query field"));
  expect(holders.map(([path]) => path)).toEqual(["index.js"]);
  const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  write("pets.txt", "curl http://127.0.0.1:9/pets");
  expect(node("../bare/cli.js", "generate", "pets.txt", "--out", "pets").status).toBe(0);

  write(
    "library.mjs",
    `import { readFileSync } from "node:fs";
    import { compile, readProject } from "../bare/index.js";
    const { files } = compile(readProject(readFileSync("built/mcp-project.json", "utf8")).value);
    process.stdout.write(files.find(({ path }) => path === process.argv[2]).text());`,
  );
  const path = "src/tools/tracker_issue.ts";
  expect(node("library.mjs", path).stdout).toBe(readFileSync(join(cwd, "built", path), "utf8"));
});

test("the result is the data, and errors come with it or in its place", async () => {
  const issue = { title: "text", points: 1, assignee: { name: "text" } };
  expect((await call("issue", { id: "1" })).structuredContent).toEqual({ issue });
  expect(api.requests).toMatchObject([{ url: "/api/", headers: { authorization: "made-up-key" } }]);

  expect((await call("issue", { id: "hidden" })).structuredContent).toMatchObject({
    issue: { ...issue, assignee: null },
    _errors: [{ message: "Private" }],
    _notes: [expect.stringContaining("partial")],
  });
  const gone = await call("issue", { id: "gone" });
  expect([gone.isError, textOf(gone)]).toEqual([true, expect.stringContaining("No such issue")]);
  api.answer({ body: { status: "fine" } });
  expect(textOf(await call("issue", { id: "1" }))).toContain("no GraphQL data");
});

test("a query is sent again after a failure, and a mutation is not", async () => {
  api.answer({ status: 503 }, tracker);
  expect((await call("issue", { id: "1" })).isError).toBeFalsy();
  api.answer({ status: 503 }, tracker);
  expect(textOf(await call("issue_create", { input: { title: "A" } }))).toContain(
    "may have taken effect",
  );
  // A resolver can set this status after an earlier field has done its work.
  api.answer({ status: 429, headers: { "retry-after": "0" } }, tracker);
  expect((await call("issue_create", { input: { title: "A" } })).isError).toBe(true);
  expect(api.requests).toHaveLength(4);
});

test("what is listed is checked before it is sent, and what lies deeper by the API", async () => {
  expect((await call("issue_create", { input: { state: "OPEN" } })).isError).toBe(true);
  expect(api.requests).toEqual([]);
  const nested = (inner) =>
    Array.from({ length: 30 }).reduce((filter) => ({ and: [filter] }), inner);
  expect((await call("issues", { filter: nested({ title: { eq: "A" } }) })).isError).toBeFalsy();
  expect(textOf(await call("issues", { filter: nested({ titel: {} }) }))).toContain("Did you mean");
});

test("a connection is followed from page to page, and goes on where it stopped", async () => {
  const idsOf = ({ structuredContent }) =>
    structuredContent.found.nodes.map(({ id }) => id).join("");
  const first = await call("issues", { max_items: 3 });
  const [, resume] = /resume: "(.*?)"/.exec(first.structuredContent._notes.join());
  expect([idsOf(first), idsOf(await call("issues", { max_items: 9, resume }))]).toEqual([
    "123",
    "45",
  ]);
});

test("the same command changes nothing, and a newer schema names the tools that it affects", () => {
  expect(generate("schema.graphql", "built --check")).toMatchObject({ status: 0 });
  expect(run("generate tracker.graphql --out built --check")).toMatchObject({ status: 0 });
  for (const { status, stdout, stderr } of [
    generate("newer.graphql", "built"),
    run("generate newer.graphql --out built"),
    run("check built/mcp-project.json --schema newer.graphql"),
  ]) {
    expect(stdout + stderr).toMatch(/tracker_issue_create[^]*Cannot query field "success"/);
    expect(stdout + stderr).toMatch(/tracker_issue\b[^]*Issue.points is deprecated/);
    expect(status).toBe(1);
  }
});

test("a schema can be replaced alone or with the operations, in turn", () => {
  const schemaIn = () => [projectIn("turns").apis[0].graphql.schema].flat().join("\n");
  for (const type of ["Second", "Third"])
    write(`${type}.graphql`, `${TRACKER_SCHEMA} type ${type} { id: ID }`);
  expect(generate("schema.graphql", "turns").status).toBe(0);
  expect(run("generate Second.graphql --out turns").status).toBe(0);
  expect(schemaIn()).toContain("type Second");
  expect(generate("Third.graphql", "turns")).toMatchObject({ status: 0 });
  expect(schemaIn()).toContain("type Third");
});

test("a schema gives its queries, a mutation only by name, and keeps its operations when it changes", () => {
  const names = () => projectIn("roots").tools.map(({ name }) => name);
  expect(
    run("generate schema.graphql --name shop --include issue*,viewer --out roots").status,
  ).toBe(0);
  expect(names()).toEqual(["shop_issue", "shop_issues", "shop_viewer"]);
  const before = projectIn("roots").tools;
  write("schema.graphql", TRACKER_SCHEMA.replace("email: String", "email: String login: String"));
  expect(run("generate schema.graphql --include issueCreate --out roots").status).toBe(0);
  expect(projectIn("roots").tools).toEqual([
    ...before,
    expect.objectContaining({ name: "shop_issue_create" }),
  ]);
});

test("asking for a field that was left out gives the reason", () => {
  write(
    "files.graphql",
    "scalar Upload type Query { a: Int } type Mutation { attach(file: Upload!): Boolean }",
  );
  const refused = run("generate files.graphql --include Attach --out files");
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(/attach gives no tool\. An Upload needs a multipart request/);
  expect(run("generate files.graphql --include atach --out files").stderr).toContain(
    'No operation has the tag, method, name or path "atach"',
  );
});
