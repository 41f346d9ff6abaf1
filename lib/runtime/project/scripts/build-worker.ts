import { build } from "esbuild";
// Importing this builds the server, and computes the tool list that the Worker shares.
import { define, external, options } from "./build.ts";

await build({
  ...options,
  entryPoints: ["src/worker.ts"],
  outdir: "dist",
  conditions: ["workerd", "worker", "browser"],
  // Wrangler bundles these, with what they need of Node.
  external,
  define,
});
console.error("Built dist/worker.js");
