// Runs `next build` or `next dev`, after bundling the code editor that the page loads on demand.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { build } from "esbuild";

await build({
  entryPoints: {
    monaco: "components/code/monaco-entry.ts",
    "editor.worker": "monaco-editor/editor/editor.worker",
    "ts.worker": "monaco-editor/languages/features/typescript/ts.worker",
  },
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".ttf": "file" },
  outdir: "public/monaco",
});

const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
const { status } = spawnSync(process.execPath, [next, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});
process.exitCode = status ?? 1;
