import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import JSZip from "jszip";
import { afterAll, beforeAll, expect, test } from "vitest";
import { buildCommandLine, readTree } from "../testing/command-line.ts";
import { connect, textOf } from "../testing/connect.ts";
import { jsonBody, openApi } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { installAndBuild } from "../testing/workspace.ts";

let cli, cwd;
const write = (path, content) =>
  writeFileSync(
    join(cwd, path),
    typeof content === "string" || content instanceof Uint8Array
      ? content
      : JSON.stringify(content),
  );
const run = (line) => cli.run(cwd, line.split(" "));
const projectIn = (out) => JSON.parse(readFileSync(join(cwd, out, "mcp-project.json"), "utf8"));

const shop = openApi({
  "/pets": {
    get: { tags: ["pets"] },
    delete: { tags: ["pets"] },
    post: { tags: ["pets"], ...jsonBody({ properties: { formatVersion: {} } }) },
  },
  "/users": { get: {} },
});

beforeAll(async () => {
  cli = await buildCommandLine();
  cwd = join(cli.home, "work");
  mkdirSync(join(cwd, "api"), { recursive: true });
  write("shop.json", shop);
});
afterAll(() => cli.remove());

test("the options choose the operations, the name and the base URL", () => {
  const { status, stderr } = run(
    "generate shop.json -o a --name zoo --base-url https://zoo.test --include pets --exclude post --search",
  );
  expect([status, stderr]).toEqual([
    0,
    expect.stringContaining(
      "imported 1 of 4 operations. --all adds 1 that deletes or is deprecated.",
    ),
  ]);
  expect(projectIn("a")).toMatchObject({
    server: { name: "zoo", searchMode: true },
    settings: [{ name: "ZOO_BASE_URL", default: "https://zoo.test" }],
    tools: [{ name: "zoo_list_pets" }],
  });
});

test.each([
  ["check shop.json --include cats", 'No operation has the tag, method, name or path "cats"'],
  ["check shop.json --base-url zoo.test", "The base URL must look like"],
  ["check shop.json --exclude *", "No operation is selected"],
])("%s is refused", (line, cause) => {
  expect(run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test("references are read below the description's folder and the current one, and nowhere else", () => {
  write("near.json", { get: {} });
  write("../far.json", { get: {} });
  symlinkSync(cli.home, join(cwd, "api/link"), "junction");
  write(
    "api/split.json",
    openApi({
      "/near": { $ref: "../near.json" },
      "/far": { $ref: "../../far.json" },
      "/linked": { $ref: "link/far.json" },
    }),
  );
  const { notes } = JSON.parse(run("check api/split.json --json").stdout);
  expect(notes).toEqual(
    ["/far", "/linked"].map((where) => ({
      kind: "skipped",
      where,
      message: expect.stringContaining("outside both"),
    })),
  );
});

test("a zip of a description is imported", async () => {
  write(
    "shop.zip",
    await new JSZip()
      .file("docs/shop.json", JSON.stringify(shop))
      .generateAsync({ type: "uint8array" }),
  );
  expect(run("check shop.zip --all").stdout).toContain("imported 4 of 4 operations.");
});

test("a cURL command gives a server that sends its secrets from settings", async () => {
  await using api = await mockApi();
  const [inPath, inBody] = ["Zq8madeUp41xTheValue77ab", "made-up-5678"];
  write("hook.txt", `curl ${api.url}/hooks/${inPath} -d client_secret=${inBody} -d text=Hello`);
  expect(run("generate hook.txt -o hook --name hook").status).toBe(0);
  expect([...readTree(join(cwd, "hook")).values()].join()).not.toMatch(
    new RegExp(`${inPath}|${inBody}`),
  );

  await installAndBuild(join(cwd, "hook"));
  const call = { name: "hook_post_hook", arguments: { text: "Hi" } };
  await using unset = await connect(join(cwd, "hook"));
  expect(textOf(await unset.client.callTool(call))).toContain("HOOK_PATH_KEY is missing");
  await using server = await connect(join(cwd, "hook"), {
    env: { HOOK_PATH_KEY: "own-key", HOOK_CLIENT_SECRET: "own-secret" },
  });
  await server.client.callTool(call);
  expect(api.requests.map(({ url, body }) => `${url} ${body.toString()}`)).toEqual([
    "/hooks/own-key client_secret=own-secret&text=Hi",
  ]);
});

test("a newer description updates the project, and keeps its options and edits", () => {
  expect(run("generate shop.json -o again --name zoo --include pets").status).toBe(0);
  const design = projectIn("again");
  design.tools = [{ ...design.tools[0], name: "mine" }];
  write("again/mcp-project.json", design);
  const parameters = [{ name: "kind", in: "query", required: true }];
  const paths = { "/pets": { get: { tags: ["pets"], parameters }, post: { tags: ["pets"] } } };
  write(
    "next.json",
    openApi({ ...paths, "/cats": { get: { tags: ["pets"] } }, "/b": { get: {} } }),
  );

  const before = readTree(join(cwd, "again"));
  expect(run("generate next.json -o again --check").status).toBe(1);
  expect(run("generate next.json -o again --dry-run")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/BREAKING Input kind: new[^]*1 added, 1 offered, 1 changed/),
  });
  expect(readTree(join(cwd, "again"))).toEqual(before);

  expect(run("generate next.json -o again").status).toBe(0);
  expect(projectIn("again").tools.map(({ name }) => name)).toEqual(["mine", "zoo_list_cats"]);
  expect(run("generate next.json -o again --name zoo --include pets --check").status).toBe(0);
  write("else.json", openApi({ "/else": { get: {} } }));
  expect(run("generate else.json -o again --name zoo").stderr).toContain("no earlier import");
});

test("a second cURL command adds a tool, and repeating one changes nothing", () => {
  const call = (host, field) =>
    `curl https://${host}/graphql -H 'Authorization: Bearer made-up' -d '{"query":"{ ${field} }"}'`;
  const generate = (text) => {
    write("call.txt", text);
    expect(run("generate call.txt -o calls").status).toBe(0);
    return projectIn("calls");
  };
  const commands = [call("shop.test", "a"), call("cafe.test", "a"), call("shop.test", "b")];
  const project = commands.map(generate).at(-1);
  expect(project.tools.map(({ request, graphql }) => [request.apiId, graphql.operation])).toEqual([
    ["shop", "{ a }"],
    ["cafe", "{ a }"],
    ["shop", "{ b }"],
  ]);
  expect(project.settings.map((setting) => setting.default ?? setting.name)).toEqual([
    "https://shop.test",
    "SHOP_BEARER_TOKEN",
    "https://cafe.test",
    "CAFE_BEARER_TOKEN",
  ]);
  for (const text of [...commands, commands.join("\n")]) expect(generate(text)).toEqual(project);
});

test("an import can be served over HTTP with sign-in, which lasts until a flag changes it", () => {
  const generate = (flags) => run(`generate shop.json -o served ${flags}`.trim());
  expect(generate("--sign-in token").stderr).toContain("Add --transport http");
  for (const flags of ["--transport http --sign-in oauth", ""]) {
    expect(generate(flags).status).toBe(0);
    expect(projectIn("served").server).toMatchObject({ transport: "http", signIn: "oauth" });
  }
  expect(generate("--sign-in none").status).toBe(0);
  expect(projectIn("served").server).not.toHaveProperty("signIn");
});
