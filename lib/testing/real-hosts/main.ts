// Run in a built project, with an empty home folder: adds the server to a host from a file of hosts/,
// has the host call a tool, and prints what the host got.
import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, extname, join } from "node:path";
import { promisify } from "node:util";
import { LOCAL_URL } from "../../emit/hosts/route.ts";
import { serveHttp } from "../connect.ts";
import { KEY_CALL, TOKEN } from "../projects/connectable.ts";
import { callInCodex } from "./codex.ts";
import { scriptedModel } from "./model.ts";

const SERVER = "orders-mcp-server";
const [host = "", file = ""] = process.argv.slice(2);

async function run(program: string, args: string[], env: object = {}): Promise<string> {
  const running = promisify(execFile)(program, args, { env: { ...process.env, ...env } });
  running.child.stdin?.end();
  return (await running).stdout;
}

async function saveInHome(path: string, text: string): Promise<void> {
  await mkdir(dirname(join(homedir(), path)), { recursive: true });
  await writeFile(join(homedir(), path), text);
}

const model = await scriptedModel(KEY_CALL.name);
const hosts: Record<string, { file: string; call(): Promise<string> }> = {
  "claude-code": {
    file: ".claude.json",
    call: () =>
      run("claude", ["--print", "Call it.", "--allowedTools", `mcp__${SERVER}`], {
        ANTHROPIC_BASE_URL: model,
        ANTHROPIC_API_KEY: "none",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        // Otherwise the model would have to look the tool up first.
        ENABLE_TOOL_SEARCH: "false",
      }),
  },
  "gemini-cli": {
    file: ".gemini/settings.json",
    async call() {
      const settings = {
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        tools: { allowed: [`mcp_${SERVER}_${KEY_CALL.name}`] },
      };
      const saved = JSON.parse(await readFile(join(homedir(), this.file), "utf8")) as object;
      await saveInHome(this.file, JSON.stringify({ ...saved, ...settings }));
      return run("gemini", ["--model", "gemini-2.5-flash", "--prompt", "Call it."], {
        GOOGLE_GEMINI_BASE_URL: model,
        GEMINI_API_KEY: "none",
        GEMINI_CLI_TRUST_WORKSPACE: "true",
      });
    },
  },
  codex: { file: ".codex/config.toml", call: () => callInCodex(SERVER, KEY_CALL.name) },
};
const chosen = hosts[host];
if (!chosen) throw new Error(`No host "${host}".`);

await using server = await serveHttp(process.cwd(), { MCP_TOKEN: TOKEN });
const text = (await readFile(join("hosts", host, file), "utf8"))
  .replace(LOCAL_URL, () => server.url.href)
  .replace(`/absolute/path/to/${SERVER}`, () => process.cwd());
const shell = { ".sh": "sh", ".ps1": "pwsh" }[extname(file)];
await (shell ? run(shell, ["-c", text]) : saveInHome(chosen.file, text));
console.log(await chosen.call());
