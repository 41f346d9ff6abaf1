import { readFile, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions } from "esbuild";

const root = new URL("..", import.meta.url);
const dist = new URL("dist/", root);

export const options = {
  absWorkingDir: fileURLToPath(root),
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
} satisfies BuildOptions;

/** Bundling these halves the time to start. Other packages may be native, so they stay outside. */
const BUNDLED = /^(@modelcontextprotocol\/|@hono\/node-server$|@cfworker\/json-schema$|jose$|zod$)/;

async function unbundledPackages(): Promise<string[]> {
  const manifest = JSON.parse(await readFile(new URL("package.json", root), "utf8")) as {
    dependencies: object;
  };
  return Object.keys(manifest.dependencies).filter((name) => !BUNDLED.test(name));
}

/** Lists the tools now, so that the server can answer tools/list without loading any of them. */
async function computeToolList(external: string[]): Promise<string> {
  const contents = [
    'export { definition } from "./src/server.js";',
    'export { listTools } from "./src/runtime/listing.js";',
  ].join("\n");
  const lister = new URL("list-tools.js", dist);
  await build({
    ...options,
    external,
    stdin: { contents, resolveDir: options.absWorkingDir },
    outfile: fileURLToPath(lister),
    plugins: [
      {
        name: "leave-handlers-out",
        setup: (bundler) =>
          bundler.onResolve({ filter: /\/handlers\// }, ({ kind }) =>
            kind === "dynamic-import" ? { external: true } : undefined,
          ),
      },
    ],
  });
  const { definition, listTools } = (await import(
    lister.href
  )) as typeof import("../src/server.stand-in.ts") & typeof import("../../listing.ts");
  await rm(lister);
  return JSON.stringify(await listTools(definition));
}

await rm(dist, { recursive: true, force: true });
export const external = await unbundledPackages();
export const define = { BUILT_TOOL_LIST: JSON.stringify(await computeToolList(external)) };
await build({
  ...options,
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  external,
  // Each tool and handler becomes a file of its own, which loads on its first call.
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  define,
});
console.error("Built dist/index.js");
