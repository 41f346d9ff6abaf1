// The ways from an API's description to a server, each as its users go it.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { lockfile } from "../../lib/emit/project/lockfile.ts";
import type { Manifest } from "../../lib/emit/project/manifest.ts";
import { versions } from "../../lib/project/packages.ts";
import lock from "../../lib/targets/sdk-2/tested.lock.json" with { type: "json" };
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { npm } from "../../lib/testing/workspace.ts";
import { ourGenerator, PEER, peerGenerator } from "./generators.ts";
import { runNode } from "./process.ts";

export type Wish = { input: string; dir: string; transport: "stdio" | "http" };

/** Generates, installs and builds in `dir`. Gives the arguments for node that start the server. */
export type Contender = (wish: Wish) => Promise<string[]>;

export const names = { ours: "ours", generator: PEER, fastmcp: "fastmcp", floor: "floor" };

const FROM_CACHE = ["--prefer-offline", "--no-audit", "--no-fund"];
/** Running none of the peers' install scripts can only help their times. */
const AS_PEER = [...FROM_CACHE, "--ignore-scripts"];

/** Only what any bundled server needs. */
const SMALLEST: Manifest = {
  name: "smallest",
  version: "1.0.0",
  type: "module",
  engines: { node: ">=20" },
  scripts: {
    build: "esbuild index.js --bundle --minify --platform=node --format=esm --outdir=dist",
  },
  dependencies: { "@modelcontextprotocol/server": versions["@modelcontextprotocol/server"] },
  devDependencies: { esbuild: versions.esbuild },
  allowScripts: { esbuild: false },
};

export async function contenders(
  commandLine: CommandLine,
): Promise<Record<keyof typeof names, Contender>> {
  const peer = await peerGenerator();
  return {
    async ours({ input, dir, transport }) {
      await runNode([...ourGenerator(commandLine)(input, dir), "--transport", transport]);
      const [, started = ""] = (await readFile(join(dir, "README.md"), "utf8")).split("```");
      for (const command of started.match(/(?<=^npm ).+/gm) ?? [])
        await npm(dir, ...command.split(" "), ...FROM_CACHE);
      return [join(dir, "dist/index.js")];
    },
    async generator({ input, dir, transport }) {
      const overHttp = transport === "http" ? ["--transport", "streamable-http"] : [];
      await runNode([...peer(input, dir), ...overHttp]);
      await npm(dir, "install", ...AS_PEER);
      await npm(dir, "run", "build");
      return [join(dir, "build/index.js")];
    },
    async fastmcp({ input, dir }) {
      await mkdir(dir, { recursive: true });
      await writeFile(join(dir, "package.json"), '{ "type": "module" }');
      await copyFile(join(import.meta.dirname, "fastmcp-server.js"), join(dir, "index.js"));
      await npm(dir, "install", "fastmcp@4.20.16", ...AS_PEER);
      return [join(dir, "index.js"), input];
    },
    async floor({ dir }) {
      await mkdir(dir, { recursive: true });
      await writeFile(join(dir, "package.json"), JSON.stringify(SMALLEST));
      const locked = lockfile(SMALLEST, "sdk-2", lock);
      await writeFile(join(dir, "package-lock.json"), JSON.stringify(locked));
      await copyFile(join(import.meta.dirname, "smallest-server.js"), join(dir, "index.js"));
      await npm(dir, "ci", ...FROM_CACHE);
      await npm(dir, "run", "build");
      return [join(dir, "dist/index.js")];
    },
  };
}
