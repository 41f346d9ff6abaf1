import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";
import { bundleCli } from "../../scripts/bundle-cli.ts";

export type CommandLine = {
  /** Holds the bundle, as an installed package does, and any folder that a test makes. */
  home: string;
  script: string;
  run(cwd: string, args: string[], nodeOptions?: string[]): SpawnSyncReturns<string>;
  remove(): void;
};

/** The bundled command, in a folder of its own. */
export async function buildCommandLine(): Promise<CommandLine> {
  const home = fs.mkdtempSync(join(tmpdir(), "command-line-"));
  fs.writeFileSync(join(home, "package.json"), JSON.stringify({ type: "module" }));
  await bundleCli(join(home, "dist"));
  const script = join(home, "dist/cli.js");
  return {
    home,
    script,
    run: (cwd, args, nodeOptions = []) =>
      spawnSync(process.execPath, [...nodeOptions, script, ...args], { cwd, encoding: "utf8" }),
    remove: () => fs.rmSync(home, { recursive: true, force: true }),
  };
}

/** The text of every file below a folder, by path. */
export function readTree(root: string): Map<string, string> {
  return new Map(
    fs
      .readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => [relative(root, path).replaceAll(sep, "/"), fs.readFileSync(path, "utf8")]),
  );
}
