// Follows each guide as it is written: saves its files, runs its commands in one shell, and looks for its output.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stepsOf } from "../../../scripts/manual/guide.ts";
import { compile } from "../../compile.ts";
import { zipProject } from "../../output/zip.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { buildCommandLine } from "../command-line.ts";
import { mockApi } from "../services/mock-api.ts";
import { browse, startProvider } from "../services/provider.ts";
import { temporaryFolder, writeFiles } from "../workspace.ts";

const DONE = "--- done ---";

let commandLine, provider;
beforeAll(async () => {
  [commandLine, provider] = [await buildCommandLine(), await startProvider()];
  mkdirSync(join(commandLine.home, "bin"));
  symlinkSync(commandLine.script, join(commandLine.home, "bin/mcp-server-generator"));
});
afterAll(async () => {
  commandLine.remove();
  await provider[Symbol.asyncDispose]();
});

async function freePort() {
  await using holder = await mockApi();
  return new URL(holder.url).port;
}

const guides = readdirSync("docs").filter((file) => /^guide-.*\.md$/.test(file));

test.each(guides)("%s", { timeout: 240_000 }, async (file) => {
  const guide = readFileSync(join("docs", file), "utf8")
    .replaceAll(/\b(4010|3000)\b/g, await freePort())
    .replaceAll("https://api.example.com", provider.api.url)
    .replaceAll("https://login.example.com", provider.url)
    .replaceAll("your-client-id", "public-app")
    .replace("npm run -s login", "$& -- --no-browser");
  const { files, commands } = stepsOf(guide);
  await using folder = await temporaryFolder();
  const example = compile(exampleProject);
  if (guide.includes("Start in the folder of")) await writeFiles(folder.dir, example.files);
  else writeFileSync(join(folder.dir, `${example.folder}.zip`), await zipProject(example));
  for (const { name, text } of files) writeFileSync(join(folder.dir, name), text);

  const script = commands.map(({ lines }) => `${lines}\necho "${DONE}"`).join("\n");
  const shell = spawn("bash", ["-ec", `exec 2>&1\n${script}`], {
    cwd: folder.dir,
    // A group of its own, so that what it leaves running can be ended.
    detached: true,
    env: {
      ...process.env,
      PATH: join(commandLine.home, "bin") + delimiter + process.env.PATH,
      XDG_CONFIG_HOME: folder.dir,
      NOTES_OAUTH_REDIRECT_URL: "http://127.0.0.1:0/callback",
      npm_config_prefer_offline: "true",
      npm_config_audit: "false",
    },
  });
  let printed = "";
  let person: Promise<string> | undefined;
  shell.stdout.setEncoding("utf8").on("data", (text) => {
    printed += text;
    const signInAt = /(http:\S+\/auth\?\S+)\s/.exec(printed)?.[1];
    if (signInAt) person ??= browse(signInAt, "someone");
  });
  const closed = once(shell, "close");
  const [status] = await once(shell, "exit");
  if (script.includes(" &\n")) process.kill(-Number(shell.pid));
  await closed;
  await person;

  expect(status === 0 ? "" : `Exit ${status}: ${printed}`).toBe("");
  expect(printed).not.toMatch(/^(\d+ )?warning/m);
  const outputs = printed.split(DONE);
  const shown = commands.flatMap(({ shown: lines }, step) => lines.map((line) => [step, line]));
  expect(shown).not.toEqual([]);
  for (const [step, line] of shown) expect(outputs[step]).toContain(line);
});
