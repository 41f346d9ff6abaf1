import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build, type BuildOptions } from "esbuild";

const options = {
  absWorkingDir: join(import.meta.dirname, ".."),
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
} satisfies BuildOptions;

const ours = {
  ...options,
  alias: {
    "@babel/parser": "./scripts/node-only/parser.ts",
    "@noble/hashes/sha2.js": "./scripts/node-only/sha256.ts",
  },
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  mainFields: ["module", "main"],
} satisfies BuildOptions;

/** Bundles the command and the library, so that the installed package has no dependencies. */
export async function bundleCli(outdir: string): Promise<void> {
  const commands = join(outdir, "commands.cjs");
  await Promise.all([
    build({ ...options, entryPoints: ["@babel/parser"], outfile: join(outdir, "parser.cjs") }),
    build({ ...options, entryPoints: { cli: "lib/cli/launch.ts" }, outdir, format: "esm" }),
    build({
      ...ours,
      entryPoints: ["lib/cli/main.ts"],
      outfile: commands,
      // One function, which launch.ts calls.
      banner: { js: '(function (require, moduleUrl) { "use strict";' },
      footer: { js: "})" },
      define: { "import.meta.url": "moduleUrl" },
    }),
    build({
      ...ours,
      entryPoints: { index: "lib/index.ts" },
      outdir,
      format: "esm",
      // Bundled CommonJS packages still call require for Node's own modules.
      banner: {
        js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
      },
    }),
  ]);
  writeFileSync(`${commands}.cache`, bytecodeOf(commands));
}

function bytecodeOf(filename: string): Buffer {
  // V8 would compile only the top level. The flag is put back first, as bytecode records the flags.
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(filename, "utf8"), { filename });
  setFlagsFromString("--lazy");
  return script.createCachedData();
}
