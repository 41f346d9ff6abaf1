import type { SourceFile } from "../../import/sources/sources.ts";
import { withEditedCode } from "../../output/open.ts";
import type { Project } from "../../project/types.ts";
import { fail } from "../../result.ts";
import "./worker-graphql.ts";

export type OpenRequest = { design: Project; files: SourceFile[] };

self.onmessage = async ({ data }: MessageEvent<OpenRequest>) => {
  postMessage(await withEditedCode(data.design, data.files).catch((cause) => fail(String(cause))));
};
