import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";

const options = {
  absWorkingDir: join(import.meta.dirname, ".."),
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
} satisfies BuildOptions;

/** Bundles the command and the library, so that the installed package has no dependencies. */
export async function bundleCli(outdir: string): Promise<void> {
  await build({
    ...options,
    entryPoints: ["@babel/parser"],
    outfile: join(outdir, "parser.cjs"),
  });
  await build({
    ...options,
    entryPoints: { cli: "lib/cli/main.ts", index: "lib/index.ts" },
    outdir,
    // Each command loads only its own chunks.
    splitting: true,
    format: "esm",
    alias: {
      "@babel/parser": "./scripts/node-only/parser.ts",
      "@noble/hashes/sha2.js": "./scripts/node-only/sha256.ts",
    },
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    mainFields: ["module", "main"],
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
}
