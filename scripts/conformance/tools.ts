import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { npm } from "../../lib/testing/workspace.ts";
import { currentNode } from "../current-node.ts";

const run = promisify(execFile);

const LEAST_NODE = 22;
const node = currentNode(LEAST_NODE);

export type Tool = {
  folder: string;
  run(args: string[], env?: object): Promise<{ stdout: string; stderr: string }>;
};

/** Installs `name@version` into a temporary folder, once. */
export async function installTool(pinned: string, command: string): Promise<Tool> {
  const home = join(tmpdir(), "mcp-server-generator-tools", pinned.replace(/\W+/g, "-"));
  if (!existsSync(home)) {
    await mkdir(dirname(home), { recursive: true });
    const staging = await mkdtemp(`${home}-`);
    await writeFile(join(staging, "package.json"), "{}");
    await npm(
      staging,
      "install",
      pinned,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--prefer-offline",
    );
    await rename(staging, home).catch(() => rm(staging, { recursive: true }));
  }
  const folder = join(home, "node_modules", pinned.slice(0, pinned.lastIndexOf("@")));
  const { bin } = JSON.parse(await readFile(join(folder, "package.json"), "utf8")) as {
    bin: Record<string, string>;
  };
  const script = join(folder, bin[command] ?? command);
  return {
    folder,
    run: (args, env) =>
      run(node, [script, ...args], {
        cwd: home,
        env: { ...process.env, ...env },
        maxBuffer: 1 << 26,
        timeout: 120_000,
      }),
  };
}
