import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";

const COMMANDS = "commands.cjs";

const options = {
  absWorkingDir: join(import.meta.dirname, ".."),
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
} satisfies BuildOptions;

export const ourCode = {
  ...options,
  alias: { "@babel/parser": "./scripts/node-only/parser.ts" },
  plugins: [
    {
      name: "sha256",
      setup(bundle) {
        const path = join(import.meta.dirname, "node-only/sha256.ts");
        bundle.onResolve({ filter: /\.\/sha256\.ts$/ }, () => ({ path }));
      },
    },
  ],
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  mainFields: ["module", "main"],
} satisfies BuildOptions;

/** Bundles the command and the library, so that the installed package has no dependencies. */
export async function bundleCli(outdir: string): Promise<void> {
  await Promise.all([
    build({ ...options, entryPoints: ["@babel/parser"], outfile: join(outdir, "parser.cjs") }),
    build({ ...options, entryPoints: { cli: "lib/cli/launch.ts" }, outdir, format: "esm" }),
    build({
      ...ourCode,
      entryPoints: ["lib/cli/main.ts"],
      outfile: join(outdir, COMMANDS),
      // One function, which launch.ts calls.
      banner: { js: '(function (require, moduleUrl) { "use strict";' },
      footer: { js: "})" },
      define: { "import.meta.url": "moduleUrl" },
    }),
    build({
      ...ourCode,
      entryPoints: { index: "lib/index.ts" },
      outdir,
      format: "esm",
      // Bundled CommonJS packages still call require for Node's own modules.
      banner: {
        js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
      },
    }),
  ]);
  writeBytecode(outdir, process.execPath);
}

export function writeBytecode(outdir: string, node: string): void {
  const args = ["--import", "tsx", "scripts/write-bytecode.ts", join(outdir, COMMANDS)];
  execFileSync(node, args, { cwd: options.absWorkingDir });
}
