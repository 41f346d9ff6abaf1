import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { copyEngineFiles, engineFilesAt } from "./engine-files.ts";
import { notices, NOTICES_FILE, packagesOf } from "./notices.ts";

const forNode = {
  absWorkingDir: join(import.meta.dirname, ".."),
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  platform: "node",
  target: "node20",
  // The CommonJS build of jsonc-parser hides its imports from bundlers.
  mainFields: ["module", "main"],
} satisfies BuildOptions;

export const asModule = {
  ...forNode,
  format: "esm",
  metafile: true,
  // Bundled CommonJS packages still call require for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
} satisfies BuildOptions;

/** Bundles the command and the library, so that the installed package has no dependencies. */
export async function bundleCli(outdir: string): Promise<void> {
  const { metafile } = await build({
    ...asModule,
    entryPoints: { cli: "lib/cli/launch.ts", index: "lib/index.ts" },
    splitting: true,
    outdir,
  });
  // One file, because its process may read no other code.
  const engine = await build({
    ...asModule,
    entryPoints: ["lib/cli/engine-process.ts"],
    outfile: join(outdir, "engine.mjs"),
    plugins: [engineFilesAt('new URL("../out/engines/", import.meta.url)')],
  });
  // CommonJS, so that the command can load it at the moment that it meets GraphQL.
  const entryPoints = ["lib/graphql/package-exports.ts"];
  await build({ ...forNode, entryPoints, outfile: join(outdir, "graphql.cjs") });
  copyEngineFiles(join(outdir, "../out/engines"));
  writeFileSync(
    join(outdir, NOTICES_FILE),
    notices(packagesOf({ ...metafile.inputs, ...engine.metafile.inputs })),
  );
}
