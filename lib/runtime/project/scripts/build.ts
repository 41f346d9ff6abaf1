import { existsSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";

const root = new URL("..", import.meta.url);
const has = (path: string): boolean => existsSync(new URL(path, root));

/** Bundling these halves the time to start. Other packages may be native, so they stay outside. */
const BUNDLED = /^(@modelcontextprotocol\/|@hono\/node-server$|@cfworker\/json-schema$|jose$|zod$)/;

const manifest = await readFile(new URL("package.json", root), "utf8");
const { dependencies } = JSON.parse(manifest) as { dependencies: object };

export const options = {
  absWorkingDir: fileURLToPath(root),
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies).filter((name) => !BUNDLED.test(name)),
  define: {},
} satisfies BuildOptions;

// A server that is still running loads its files from dist/ as it needs them, so they stay.
if (process.argv.includes("--clean"))
  await rm(new URL("dist", root), { recursive: true, force: true });

// These compute constants for the bundle. A server has only those that it needs.
for (const path of ["scripts/tool-list.ts", "scripts/views.ts"].filter(has)) {
  const script = (await import(new URL(path, root).href)) as {
    define(options: BuildOptions): Promise<object>;
  };
  Object.assign(options.define, await script.define(options));
}

await build({
  ...options,
  entryPoints: ["src/index.ts", "src/endpoint.ts"].filter(has),
  outdir: "dist",
  // Each handler becomes a file of its own, which loads on its first call.
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  sourcemap: true,
  sourcesContent: false,
});
console.error("Built dist/index.js");
