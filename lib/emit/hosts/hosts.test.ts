import { execFileSync } from "node:child_process";
import { mkdir, readFile, realpath, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { split } from "shlex";
import { parse as parseToml } from "smol-toml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { quote } from "../../runtime/project/hosts/quote.ts";
import { callThrough } from "../../testing/connect-entry.ts";
import { type RunningServer, serveHttp } from "../../testing/connect.ts";
import { connectableProject, KEY, KEY_ANSWER, TOKEN } from "../../testing/projects/connectable.ts";
import {
  installAndBuild,
  npm,
  temporaryFolder,
  type Workspace,
  writeFiles,
} from "../../testing/workspace.ts";
import { entryIn, guideFor } from "./guide.ts";
import { hosts } from "./hosts.ts";
import { LOCAL_URL } from "./route.ts";

const NAME = "orders-mcp-server";
const hostEnvironment: Record<string, string> = { ORDERS_KEY: KEY, MCP_TOKEN: TOKEN };

/** Each host's root key and its syntax for a variable, from its own documentation. */
const readers: Record<string, [root: string, variable?: RegExp]> = {
  "claude-code": ["mcpServers", /\$\{(\w+)\}/g],
  "claude-desktop": ["mcpServers"],
  cursor: ["mcpServers", /\$\{env:(\w+)\}/g],
  vscode: ["servers", /\$\{env:(\w+)\}/g],
  windsurf: ["mcpServers", /\$\{env:(\w+)\}/g],
  zed: ["context_servers"],
  codex: ["mcp_servers"],
  "gemini-cli": ["mcpServers", /\$\{(\w+)\}/g],
};

function readAsHost(id: string, text: string) {
  const [root, variable] = readers[id];
  const expand = (_key, value) =>
    variable && typeof value === "string"
      ? value.replace(variable, (whole, name) => hostEnvironment[name] ?? whole)
      : value;
  if (id !== "codex") return JSON.parse(text, expand)[root][NAME];
  const {
    env_vars = [],
    env_http_headers = {},
    bearer_token_env_var,
    ...entry
  } = parseToml(text)[root][NAME];
  for (const name of env_vars) if (name in hostEnvironment) entry.env[name] = hostEnvironment[name];
  const headers = { Authorization: `Bearer ${hostEnvironment[bearer_token_env_var]}` };
  for (const [header, name] of Object.entries<string>(env_http_headers))
    headers[header] = hostEnvironment[name];
  return { ...entry, headers };
}

describe.each(sdkTargets)("a server on %s", (target) => {
  let workspace: Workspace;
  let dir: string;
  let server: RunningServer;
  let printed: string[];

  beforeAll(async () => {
    workspace = await temporaryFolder();
    dir = join(await realpath(workspace.dir), "Zoë's $& servers");
    await writeFiles(dir, compile(connectableProject({ target })).files);
    await installAndBuild(dir);
    server = await serveHttp(dir, { MCP_TOKEN: TOKEN });
    const output = await npm(dir, "run", "-s", "hosts");
    printed = output.slice(0, output.indexOf("hosts/README.md")).split(/^## /m);
  });
  afterAll(async () => {
    await server?.[Symbol.asyncDispose]();
    await workspace[Symbol.asyncDispose]();
  });

  const printedFor = (heading: string) =>
    printed.find((part) => part.startsWith(heading))!.replace(/.*\n/, "");

  test.each(hosts)("starts from what npm run hosts prints for $label", async ({ id, label }) => {
    // A host that has no variables leaves the settings to .env, whose TRANSPORT must not count.
    const hasVariables = id === "codex" || readers[id][1];
    await writeFile(
      join(dir, ".env"),
      `TRANSPORT=http\n${hasVariables ? "" : `ORDERS_KEY="${KEY}"`}`,
    );
    const entry = readAsHost(id, printedFor(`${label} over stdio: merge`));
    expect(entry).toMatchObject({
      command: expect.stringMatching(/[\\/]node(\.exe)?$/),
      args: [join(dir, "dist/index.js")],
    });
    expect(await callThrough(entry)).toBe(KEY_ANSWER);
    await rm(join(dir, ".env"));
  });

  test.each(hosts.filter(({ id }) => id !== "claude-desktop"))(
    "signs $label in over HTTP",
    async ({ id }) => {
      const text = await readFile(
        join(dir, "hosts", id, id === "codex" ? "http.toml" : "http.json"),
        "utf8",
      );
      // Zed's user types the values in.
      const entry = readAsHost(
        id,
        text.replace(/<(\w+)>/g, (_whole, name) => hostEnvironment[name]),
      );
      expect(entry.url).toBe(LOCAL_URL);
      expect(await callThrough({ ...entry, url: server.url.href })).toBe(KEY_ANSWER);
    },
  );

  test.skipIf(process.platform === "win32")(
    "a shell hands claude the words that were meant",
    async () => {
      const wordsOf = (line: string) =>
        execFileSync("sh", ["-c", line.replace("claude", "printf '%s\\n'")], {
          cwd: dir,
          encoding: "utf8",
        })
          .trimEnd()
          .split("\n");
      for (const line of [
        printedFor("Claude Code over stdio: run"),
        await readFile(join(dir, "hosts/claude-code/stdio.sh"), "utf8"),
      ]) {
        const words = wordsOf(line);
        expect(words).toContain("ORDERS_KEY=${ORDERS_KEY}");
        expect(words.slice(-3)).toEqual([
          "--",
          expect.stringMatching(/node$/),
          join(dir, "dist/index.js"),
        ]);
      }
    },
  );

  test("npm run hosts picks by host and transport, and names a word that it does not know", async () => {
    const headings = (await npm(dir, "run", "-s", "hosts", "Zed", "http")).match(/^## .*?:/gm);
    expect(headings).toEqual(["## Zed over http:"]);
    await expect(npm(dir, "run", "-s", "hosts", "emacs")).rejects.toThrow('"emacs" is not a host');
  });

  test.skipIf(process.platform === "win32")(
    "npm run hosts names Node by its link on the PATH",
    async () => {
      const links = ["fnm_multishells", "bin"].map((folder) => join(dir, folder, "node"));
      for (const link of links) {
        await mkdir(dirname(link), { recursive: true });
        await symlink(process.execPath, link);
      }
      const env = { PATH: [...links.map(dirname), process.env.PATH].join(":") };
      const args = ["run", "-s", "hosts", "cursor", "stdio"];
      const output = execFileSync("npm", args, { cwd: dir, env, encoding: "utf8", stdio: "pipe" });
      expect(output).toContain(`"command": ${JSON.stringify(links[1])}`);
    },
  );

  test("npm run hosts names the port and host in .env", async () => {
    const addressesWith = async (env) => {
      await writeFiles(dir, [{ path: ".env", text: () => env }]);
      return new Set((await npm(dir, "run", "-s", "hosts", "http")).match(/http:[^"'\s]*\/mcp/g));
    };
    expect(await addressesWith('\ufeffPORT="4321"\r\nHOST=0.0.0.0\r\n')).toEqual(
      new Set(["http://127.0.0.1:4321/mcp"]),
    );
    expect(await addressesWith("PORT=\nHOST=::1")).toEqual(new Set(["http://[::1]:3000/mcp"]));
  });
});

test("any text is read back from TOML and from a shell line", () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom(..."'\"\\$`~#= \n\x7f".split("")),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
  });
  fc.assert(
    fc.property(text, (value) => {
      expect(parseToml(`a = ${quote.toml(value)}`).a).toBe(value);
      expect(split(`run ${quote.sh(value)} end`)).toEqual(["run", value, "end"]);
    }),
    { seed: 1 },
  );
});

test.each([
  ["--scope", "--scope"],
  ["--", "'--'"],
  ["1kb", "'1kb'"],
  ["C:\\Zoë's $HOME", "'C:\\Zoë''s $HOME'"],
  ["Zoë’s", "'Zoë’’s'"],
])("PowerShell gets %s as %s", (word, quoted) => {
  expect(quote.ps1(word)).toBe(quoted);
});

test.each([
  [" /home/me/my server/ ", "linux", "/home/me/my server/dist/index.js"],
  ["'/Users/me/s/dist/index.js'", "darwin", "/Users/me/s/dist/index.js"],
  ['"c:/me/s\\"', "win32", "c:\\me\\s\\dist\\index.js"],
  ["\\\\nas\\s", "win32", "\\\\nas\\s\\dist\\index.js"],
  ["~/s", "linux", undefined],
  ["/home/me", "win32", undefined],
] as const)("the folder %s on %s", (typed, system, entry) => {
  expect(entryIn(typed, system)).toBe(entry);
});

test("an install link holds the entry that the file does", () => {
  const [stdio] = compile(connectableProject({})).routes;
  const guide = (id: string, place: string) =>
    guideFor(
      hosts.find((host) => host.id === id)!,
      stdio,
      { system: "linux", place },
    );
  expect(guide("cursor", "").link).toBeUndefined();

  const cursor = guide("cursor", "/srv/注文 & more");
  const config = new URL(cursor.link!).searchParams.get("config")!;
  expect(JSON.parse(Buffer.from(config, "base64").toString())).toEqual(
    JSON.parse(cursor.ways[0].text).mcpServers[NAME],
  );

  const vsCode = guide("vscode", "/srv/注文 & more");
  expect(JSON.parse(decodeURIComponent(new URL(vsCode.link!).search.slice(1)))).toEqual({
    name: NAME,
    ...JSON.parse(vsCode.ways[0].text).servers[NAME],
  });
});
