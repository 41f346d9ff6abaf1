import { compile } from "../../compile.ts";
import type { Setup } from "../../emit/hosts/setup.ts";
import { graphqlJs } from "../../graphql/package.ts";
import { zipProject } from "../../output/zip.ts";
import type { Project } from "../../project/types.ts";
import { fail, ok } from "../../result.ts";
import "./worker-graphql.ts";

export type Zipped = { name: string; bytes: Uint8Array<ArrayBuffer> };
export type Download = Zipped & { steps: Setup };

async function zipped(project: Project): Promise<Download> {
  const compilation = compile(project);
  const bytes = (await zipProject(compilation)) as Zipped["bytes"];
  const steps = compilation.setup(compilation.routes[0]?.transport ?? "stdio");
  return { name: `${compilation.folder}.zip`, bytes, steps };
}

self.onmessage = async ({ data, ports: [reply] }: MessageEvent<Project | "graphql">) => {
  // In a promise, as an error that nothing catches would end this worker.
  if (data === "graphql") return void Promise.allSettled([Promise.resolve().then(graphqlJs)]);
  reply?.postMessage(await zipped(data).then(ok, (cause) => fail(String(cause))));
};
