// Installs the package as a user would, from `npm pack` and from a git URL, and uses it there.
// The git install sees only what is committed. Name "pack" or "git" to run one of the two.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { NOTICES_FILE } from "./notices.ts";

const NAME = "mcp-server-generator";
const root = join(import.meta.dirname, "..");
const scratch = fs.mkdtempSync(join(tmpdir(), `${NAME}-`));
const npmPath = process.env.npm_execpath ?? assert.fail('Run this as "npm run test:package".');

const node = (cwd: string, ...args: string[]): string =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
const npm = (cwd: string, ...args: string[]): string => node(cwd, npmPath, ...args);

const sources: Record<string, () => string> = {
  pack() {
    npm(root, "pack", "--pack-destination", scratch);
    const archive = fs.readdirSync(scratch).find((name) => name.endsWith(".tgz"));
    return join(scratch, archive ?? assert.fail("npm pack wrote no archive."));
  },
  git: () => `git+${pathToFileURL(root).href}`,
};

async function servesThePage(home: string): Promise<void> {
  const cli = join(home, "node_modules", NAME, "dist/cli.js");
  const server = spawn(process.execPath, [cli, "serve", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const url = /http:\S+/.exec(String(line))?.[0] ?? assert.fail("serve printed no URL.");
    const page = await (await fetch(url)).text();
    const script =
      /<script src="([^"]+)"/.exec(page)?.[1] ?? assert.fail("The page has no script.");
    for (const path of [script, "monaco/monaco.js"]) {
      const response = await fetch(new URL(path, url), { method: "HEAD" });
      assert.match(response.headers.get("content-type") ?? "", /javascript/, path);
    }
    const notices = await (await fetch(new URL(NOTICES_FILE, url))).text();
    assert.match(notices, /===== monaco-editor =====/);
  } finally {
    server.kill();
  }
}

function exportsTheLibrary(home: string): void {
  fs.cpSync(join(import.meta.dirname, "fixtures/library-user.ts.txt"), join(home, "user.ts"));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  node(home, tsc, "user.ts", "--strict", "--module", "nodenext", "--target", "es2022");
  fs.writeFileSync(join(home, "mcp-project.json"), node(home, "user.js"));
  const schema = createRequire(join(home, "user.js"))(`${NAME}/mcp-project.schema.json`);
  assert.ok(schema.properties.tools);
}

async function generatesAServer(home: string): Promise<void> {
  const project = join(home, "orders");
  const generate = ["exec", "--no", "--", NAME, "generate", "mcp-project.json", "--out", "orders"];
  npm(home, ...generate);
  npm(project, "ci");
  npm(project, "run", "build");
  npm(home, ...generate, "--check");

  const client = new Client({ name: "package-test", version: "1.0.0" });
  const args = [join(project, "dist/index.js")];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  try {
    const reply = await client.callTool({
      name: "orders_lookup",
      arguments: { orderId: "A-1001" },
    });
    assert.deepEqual(reply.structuredContent, { status: "shipped", eta: "2027-03-14" });
  } finally {
    await client.close();
  }
}

/** The engines run in a process of their own, which may read only the package's files. */
function readsASchema(home: string): void {
  fs.writeFileSync(join(home, "shop.sql"), "CREATE TABLE orders (id integer PRIMARY KEY);");
  for (const engine of ["postgres", "sqlite"])
    npm(home, "exec", "--no", "--", NAME, "check", "shop.sql", "--database", engine);
}

try {
  for (const route of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sources)) {
    const source = sources[route] ?? assert.fail(`"${route}" is neither "pack" nor "git".`);
    const home = join(scratch, route);
    fs.mkdirSync(home);
    fs.writeFileSync(join(home, "package.json"), JSON.stringify({ type: "module" }));
    npm(home, "install", source());

    const { packages } = JSON.parse(fs.readFileSync(join(home, "package-lock.json"), "utf8"));
    assert.deepEqual(Object.keys(packages), ["", `node_modules/${NAME}`]);
    await servesThePage(home);
    exportsTheLibrary(home);
    await generatesAServer(home);
    readsASchema(home);
    console.log(`${route}: installs as one package; serve, the library and generate all work.`);
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
