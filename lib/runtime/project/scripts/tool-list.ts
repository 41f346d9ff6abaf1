import { once } from "node:events";
import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { build, type BuildOptions } from "esbuild";

/** Lists the tools now, so that the server can answer tools/list without loading any of them. */
export async function define(options: BuildOptions): Promise<Record<string, string>> {
  const lister = new URL("../dist/list-tools.js", import.meta.url);
  await build({
    ...options,
    entryPoints: ["scripts/list-tools.ts"],
    outfile: fileURLToPath(lister),
    plugins: [
      {
        name: "leave-your-code-out",
        setup(bundler) {
          bundler.onResolve({ filter: /\/handlers\// }, ({ kind }) =>
            kind === "dynamic-import" ? { external: true } : undefined,
          );
          bundler.onLoad({ filter: /src[/\\]extend\.ts$/ }, () => ({
            contents: "export default () => {}",
          }));
        },
      },
    ],
  });
  // The thread has no tsx, which would take longer to load the bundle than that takes to run.
  const thread = new Worker(lister, { execArgv: [] });
  const [constants] = (await once(thread, "message")) as [Record<string, string>];
  await Promise.all([thread.terminate(), rm(lister)]);
  return constants;
}
