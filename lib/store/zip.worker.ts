import { compile } from "../compile.ts";
import { zipProject } from "../output/zip.ts";
import type { Project } from "../project/types.ts";

export type Zipped = { name: string; bytes: Uint8Array<ArrayBuffer> };

self.onmessage = ({ data }: MessageEvent<Project>) => {
  const compilation = compile(data);
  zipProject(compilation).then(
    (bytes) => postMessage({ name: `${compilation.folder}.zip`, bytes }),
    // A rejection alone would not reach the page's error handler.
    reportError,
  );
};
