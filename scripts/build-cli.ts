import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const outdir = join(root, "dist");

rmSync(outdir, { recursive: true, force: true });

// Everything is bundled, so the installed package has no dependencies.
await build({
  absWorkingDir: root,
  entryPoints: { cli: "lib/cli/main.ts" },
  outdir,
  bundle: true,
  // Each command loads only its own chunks.
  splitting: true,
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
