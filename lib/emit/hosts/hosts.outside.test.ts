import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { installOnce } from "../../../scripts/install-once.ts";
import { connectableProject, KEY, KEY_ANSWER, TOKEN } from "../../testing/projects/connectable.ts";
import { buildProject, temporaryFolder } from "../../testing/workspace.ts";

let project, path;
beforeAll(async () => {
  const installed = await installOnce(
    "@anthropic-ai/claude-code@2.1.358",
    "@google/gemini-cli@0.72.0",
    "@openai/codex@0.177.4",
  );
  // Claude Code's install script, which is not run, would only link this binary.
  const bins = [`@anthropic-ai/claude-code-linux-${process.arch}`, ".bin"];
  const folders = bins.map((folder) => join(installed, "node_modules", folder));
  path = [...folders, process.env.PATH].join(delimiter);
  project = await buildProject(connectableProject({}));
});
afterAll(() => project?.[Symbol.asyncDispose]());

const ways = {
  "claude-code": ["json", "sh", "ps1"],
  "gemini-cli": ["json", "sh", "ps1"],
  codex: ["toml"],
};
const cases = Object.entries(ways).flatMap(([host, extensions]) =>
  extensions.flatMap((extension) => ["stdio", "http"].map((way) => [host, `${way}.${extension}`])),
);

test.each(cases)("%s, set up from %s, calls a tool with its secret", async (host, file) => {
  await using home = await temporaryFolder();
  const driver = resolve("lib/testing/real-hosts/main.ts");
  const tsx = createRequire(import.meta.url).resolve("tsx/cli");
  const quiet = { DISABLE_TELEMETRY: "1", POWERSHELL_TELEMETRY_OPTOUT: "1" };
  const { stdout } = await promisify(execFile)(
    resolve("scripts/loopback-only.sh"),
    [process.execPath, tsx, driver, host, file],
    {
      cwd: project.dir,
      env: { ...quiet, PATH: path, HOME: home.dir, ORDERS_KEY: KEY, MCP_TOKEN: TOKEN },
      timeout: 90_000,
    },
  );
  expect(stdout).toContain(KEY_ANSWER);
});
