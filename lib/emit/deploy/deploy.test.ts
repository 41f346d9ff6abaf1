import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { split } from "shlex";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { load as parseYaml } from "js-yaml";
import { compile } from "../../compile.ts";
import { deployChoices, endpointUrl } from "../../project/deploy.ts";
import { databaseStarter } from "../../project/starters/database.ts";
import { exampleProject } from "../../project/starters/example.ts";
import type { Project, Server } from "../../project/types.ts";
import { readModule } from "../../source/module.ts";
import { awkwardProject, awkwardText } from "../../testing/projects/awkward-project.ts";
import { callThrough } from "../../testing/connect-entry.ts";
import { serveHttp } from "../../testing/connect.ts";
import { connectableProject, KEY, KEY_ANSWER, TOKEN } from "../../testing/projects/connectable.ts";
import { buildProject, npm, temporaryFolder } from "../../testing/workspace.ts";

const everything = {
  ...Object.fromEntries(deployChoices.map((choice) => [choice, true])),
  url: "https://orders.example.com/mcp",
  namespace: "com.example.shop",
};

const example = (server: Partial<Server>): Project => ({
  ...exampleProject,
  server: { ...exampleProject.server, ...server },
});
const textsOf = (project: Project) =>
  Object.fromEntries(compile(project).files.map((file) => [file.path, file.text()]));
const codesOf = (project: Project) => compile(project).problems.map(({ code }) => code);

test.each([
  ["docker", [".dockerignore", "Dockerfile"]],
  [
    "worker",
    [
      "scripts/build-worker.ts",
      "src/runtime/base64.ts",
      "src/runtime/mask.ts",
      "src/runtime/secrets.ts",
      "src/worker.ts",
      "wrangler.jsonc",
    ],
  ],
  ["bundle", ["manifest.json", "scripts/stage-bundle.ts"]],
  ["registry", ["bin.js", "server.json"]],
  ["workflow", [".github/workflows/ci.yml"]],
])("%s adds its own files, and no package", (choice, paths) => {
  const [plain, chosen] = [
    textsOf(exampleProject),
    textsOf(example({ deploy: { [choice]: true } })),
  ];
  expect(Object.keys(chosen).filter((path) => !(path in plain))).toEqual(paths);
  const installed = (texts) => Object.keys(JSON.parse(texts["package-lock.json"]).packages);
  expect(installed(chosen)).toEqual(installed(plain));
});

test.each([
  [{ transport: "stdio" }, "wrangler.jsonc"],
  [{ stateful: true }, "wrangler.jsonc"],
  [{ transport: "http" }, "manifest.json"],
] as const)("with %o there is no %s, and a warning says so", (server, path) => {
  const project = example({ ...server, deploy: everything });
  expect(textsOf(project)).not.toHaveProperty([path]);
  expect(codesOf(project)).toEqual(["deploy-unavailable"]);
});

test.each([
  ["orders.example.com", "orders-mcp-server", "orders.example.com"],
  ["shop.team.workers.dev", "shop", undefined],
  ["example.com/tools/mcp", "orders-mcp-server", undefined],
  ["localhost:8787", "orders-mcp-server", undefined],
  ["192.0.2.1", "orders-mcp-server", undefined],
  ["", "orders-mcp-server", undefined],
])("a Worker at %j is named %s, with the domain %s", (url, name, domain) => {
  const { files } = compile(example({ deploy: { worker: true, url } }));
  const config = JSON.parse(files.find(({ path }) => path === "wrangler.jsonc").text());
  expect(config.name).toBe(name);
  expect(config.routes).toEqual(domain && [{ pattern: domain, custom_domain: true }]);
});

test("a project with an extra dependency is installed with npm install", () => {
  const dependencies = [{ id: "extra", name: "change-case", version: "5.4.4" }];
  const texts = textsOf({ ...example({ deploy: everything }), dependencies });
  expect(texts.Dockerfile).toContain("RUN npm install\n");
  const { steps } = parseYaml(texts[".github/workflows/ci.yml"]).jobs.check;
  expect(steps[2]).toEqual({ run: "npm install" });
});

test("an image keeps the database that it makes in a volume, where its user can write", () => {
  const server = { ...databaseStarter.server, deploy: { docker: true } };
  const texts = textsOf({ ...databaseStarter, server });
  expect(texts.Dockerfile).toMatch(
    /-o node \/data\n[^]*SHOP_DATABASE_URL=\/data\/shop.db\nUSER node/,
  );
  expect(texts["README.md"]).toContain("-v shop-mcp-server-data:/data");
});

test("server.json keeps to the registry's limits, and agrees with package.json", () => {
  const project = example({
    name: "@shop/orders-mcp-server",
    description: "📦".repeat(120),
    deploy: everything,
  });
  const texts = textsOf(project);
  const [listed, manifest] = [JSON.parse(texts["server.json"]), JSON.parse(texts["package.json"])];
  expect(listed.name).toBe("com.example.shop/orders-mcp-server");
  expect(listed.description).toBe(`${"📦".repeat(99)}…`);
  expect(codesOf(project)).toEqual(["registry-description"]);
  expect(manifest).toMatchObject({ mcpName: listed.name, name: listed.packages[0].identifier });
  expect(manifest.private).toBeUndefined();
  expect(listed.remotes).toMatchObject([{ type: "streamable-http", url: everything.url }]);
});

test.each([
  [" Orders.Example.com ", "https://orders.example.com/mcp"],
  ["https://example.com/team/mcp/", "https://example.com/team/mcp"],
  ["localhost:8080", "http://localhost:8080/mcp"],
  ["https://me:secret@example.com", undefined],
  ["https://example.com/mcp?key=secret", undefined],
  ["https://example.com/$HOME", undefined],
  ["javascript://example.com", undefined],
  ["", undefined],
])("the address %s is read as %s", (typed, url) => {
  expect(endpointUrl(typed)).toBe(url);
});

test("with every choice a project type-checks, and what its image and its package hold runs", async () => {
  await using built = await buildProject(connectableProject({ deploy: everything }));
  await npm(built.dir, "run", "typecheck");

  const [{ files }] = Object.values<any>(
    JSON.parse(await npm(built.dir, "pack", "-s", "--dry-run", "--json", "--ignore-scripts")),
  );
  expect(files.map(({ path }) => path).filter((path) => !path.startsWith("dist/"))).toEqual([
    "README.md",
    "bin.js",
    "package.json",
  ]);
  const bin = {
    command: process.execPath,
    args: [join(built.dir, "bin.js")],
    env: { ORDERS_KEY: KEY },
  };
  expect(await callThrough(bin)).toBe(KEY_ANSWER);

  // The last stage of the Dockerfile, followed line by line, but on loopback.
  const stage = (await readFile(join(built.dir, "Dockerfile"), "utf8")).split("\nFROM ")[1];
  await using image = await temporaryFolder();
  for (const [, name] of stage.matchAll(/^COPY --from=build \/app\/(?!node_modules)(\S+)/gm))
    await cp(join(built.dir, name), join(image.dir, name), { recursive: true });
  const env = Object.fromEntries(
    [...stage.matchAll(/ ([A-Z_]+)=(\S+)/g)].map(([, name, value]) => [name, value]),
  );
  await using server = await serveHttp(image.dir, {
    ...env,
    HOST: "127.0.0.1",
    PORT: "0",
    MCP_TOKEN: TOKEN,
  });
  const headers = { authorization: `Bearer ${TOKEN}`, "x-orders-key": KEY };
  expect(await callThrough({ url: server.url.href, headers })).toBe(KEY_ANSWER);
  const [, ...probe] = JSON.parse(/^HEALTHCHECK .*?CMD (.*)/m.exec(stage)![1]);
  const [status] = await once(
    spawn(process.execPath, probe, { env: { PORT: server.url.port } }),
    "exit",
  );
  expect(status).toBe(0);
});

test("awkward text leaves every file for hosts and deployment well-formed", () => {
  const url = fc.oneof(
    awkwardText,
    awkwardText.map((path) => `example.com/${path}`),
  );
  const details = fc.record({ url, author: awkwardText, namespace: awkwardText });
  const callerHeader = fc.constantFrom("X-Key", "X'$`&|#");
  fc.assert(
    fc.property(awkwardProject(2), details, callerHeader, (project, typed, header) => {
      const texts = textsOf({
        ...project,
        server: { ...project.server, signIn: "token", deploy: { ...everything, ...typed } },
        settings: [
          ...project.settings,
          {
            id: "own",
            name: "OWN_KEY",
            description: typed.author,
            required: true,
            secret: true,
            callerHeader: header,
          },
        ],
      });
      const textsAt = (path: RegExp) =>
        Object.keys(texts)
          .filter((name) => path.test(name))
          .map((name) => texts[name]);
      for (const text of textsAt(/\.jsonc?$/)) JSON.parse(text);
      for (const text of textsAt(/\.toml$/)) parseToml(text);
      expect(textsAt(/^hosts.*\.ts$/).filter((text) => readModule(text).syntaxError)).toEqual([]);
      for (const text of textsAt(/claude-code\/http\.sh$/)) {
        const [entry] = Object.values<any>(
          JSON.parse(texts["hosts/claude-code/http.json"]).mcpServers,
        );
        expect(split(text)).toEqual(expect.arrayContaining([entry.url, `${header}: \${OWN_KEY}`]));
      }
      const { name, description } = JSON.parse(texts["server.json"]);
      expect(name).toMatch(/^(?=.{3,200}$)[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/);
      expect(description).toMatch(/^.{1,100}$/su);
      for (const text of textsAt(/^wrangler/))
        expect(JSON.parse(text).name).toMatch(/^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/);
    }),
    { seed: 6, numRuns: 150 },
  );
});
