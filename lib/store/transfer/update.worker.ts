import { compile } from "../../compile.ts";
import type { SourceFile } from "../../import/sources/sources.ts";
import { openArchive, zipArchive } from "../../output/archive.ts";
import { type Choices, planUpdate, type Update } from "../../output/update.ts";
import type { Project } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import "./worker-graphql.ts";
import type { Zipped } from "./zip.worker.ts";

export type UpdateRequest = {
  files: SourceFile[];
  open: Project;
  choices: Choices;
  ancestors: string[];
};
export type Review = Omit<Update, "edits"> & { zip: Zipped };

async function review({ files, open, choices, ancestors }: UpdateRequest): Promise<Result<Review>> {
  const archive = await openArchive(files);
  if (!archive.ok) return archive;
  const planned = planUpdate(open, archive.value, choices, ancestors);
  if (!planned.ok) return planned;
  const { edits, ...update } = planned.value;
  const bytes = (await zipArchive(archive.value, edits)) as Zipped["bytes"];
  return ok({ ...update, zip: { name: `${compile(update.project).folder}.zip`, bytes } });
}

self.onmessage = async ({ data }: MessageEvent<UpdateRequest>) => {
  postMessage(await review(data).catch((cause) => fail(`It could not be read: ${String(cause)}`)));
};
