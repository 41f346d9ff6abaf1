// Runs `next build` or `next dev`, after bundling what the page loads by URL: the manual, Monaco, the sandbox and the workers.
// Next's own workers are addressed from the host's root, so they would not load from a sub-path.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build, type BuildOptions, context } from "esbuild";
import { editorTypes, typePackages } from "./editor-types.ts";
import { copyEngineFiles, engineFilesAt } from "./engine-files.ts";
import { buildManual } from "./manual/build.ts";
import { notices, NOTICES_FILE, packagesOf } from "./notices.ts";

/** What reaches the site by no import of a script: Next's runtime, styles, fonts and types. */
const UNIMPORTED = [
  "next",
  ...["process", "react-server-dom-turbopack"].map((name) => `next/dist/compiled/${name}`),
  "@swc/helpers",
  "scheduler",
  "tailwindcss",
  // Inside the browser build of JSZip.
  "immediate",
  "lie",
  "pako",
  "setimmediate",
  "@fontsource-variable/inter",
  "@fontsource-variable/jetbrains-mono",
  ...Object.keys(typePackages),
];

const common = { bundle: true, minify: true, format: "esm", metafile: true } satisfies BuildOptions;
for (const folder of ["engines", "manual", "monaco", "sandbox", "workers"]) {
  rmSync(`public/${folder}`, { recursive: true, force: true });
}

await buildManual("public/manual");

const monaco = await build({
  ...common,
  entryPoints: {
    monaco: "components/code/monaco-entry.ts",
    "editor.worker": "monaco-editor/editor/editor.worker",
    "ts.worker": "components/code/typescript-worker.ts",
  },
  define: { EDITOR_TYPES: JSON.stringify(editorTypes()) },
  loader: { ".ttf": "file" },
  outdir: "public/monaco",
});

// Classic scripts, because the page reads one as text and hands it to a worker that can fetch nothing.
const sandbox = await build({
  ...common,
  format: "iife",
  entryPoints: ["lib/playground/sandbox/*.sandbox.ts"],
  outdir: "public/sandbox",
});

copyEngineFiles("public/engines");
const engines = await build({
  ...common,
  format: "iife",
  entryPoints: ["lib/playground/database/engine.sandbox.ts"],
  external: ["node:*"],
  // The sandbox asks the page for each file by its name, so any address will do.
  plugins: [engineFilesAt('"https://engines.invalid/"')],
  outdir: "public/engines",
});

// Classic scripts, because only those can load another without waiting, as they do this one.
const graphql = await build({
  ...common,
  format: "iife",
  globalName: "GRAPHQL_JS",
  entryPoints: ["lib/graphql/package-exports.ts"],
  outfile: "public/workers/graphql.js",
});
const workers = await context({
  ...common,
  format: "iife",
  entryPoints: ["lib/**/*.worker.ts"],
  entryNames: "[name]",
  outdir: "public/workers",
});
// Next does not say what it bundles, so the page's imports are followed here too.
const page = await build({
  ...common,
  entryPoints: ["app/*.tsx"],
  external: ["next", "*.css"],
  outdir: "out",
  write: false,
});
const bundles = [monaco, sandbox, engines, graphql, await workers.rebuild(), page];
writeFileSync(
  `public/${NOTICES_FILE}`,
  notices([
    ...bundles.flatMap(({ metafile }) => packagesOf(metafile.inputs)),
    ...UNIMPORTED.map((name) => `node_modules/${name}`),
  ]),
);
if (process.argv[2] === "dev") await workers.watch();

const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
const child = spawn(process.execPath, [next, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});
await once(child, "exit");
await workers.dispose();
process.exitCode = child.exitCode ?? 1;
