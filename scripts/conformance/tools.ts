import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { currentNode } from "../current-node.ts";
import { installOnce } from "../install-once.ts";

const run = promisify(execFile);

const LEAST_NODE = 22;
const node = currentNode(LEAST_NODE);

export type Tool = {
  folder: string;
  run(args: string[], env?: object): Promise<{ stdout: string; stderr: string }>;
};

/** Installs `name@version` into a temporary folder, once. */
export async function installTool(pinned: string, command: string): Promise<Tool> {
  const home = await installOnce(pinned);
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
