import { join } from "node:path";
import { build } from "esbuild";

/** Bundles the command and the library, so that the installed package has no dependencies. */
export async function bundleCli(outdir: string): Promise<void> {
  await build({
    absWorkingDir: join(import.meta.dirname, ".."),
    entryPoints: { cli: "lib/cli/main.ts", index: "lib/index.ts" },
    outdir,
    bundle: true,
    // Each command loads only its own chunks.
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    mainFields: ["module", "main"],
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
}
