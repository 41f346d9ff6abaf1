import { counted } from "../../counted.ts";
import { isZip } from "../../import/sources/kinds.ts";
import type { SourceFile } from "../../import/sources/sources.ts";
import type { WithEdits } from "../../output/open.ts";
import type { Project } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import { loadGraphqlFor } from "../load-graphql.ts";
import { noteAncestors } from "../saving/ancestors.ts";
import { notify, useNotice } from "../screen/notice.ts";
import type { OpenRequest } from "./open.worker.ts";
import { openProject } from "../saving/projects.ts";
import { runWorker } from "./run-worker.ts";

/** A project that is ready to be shown, and the way to show it. */
export type Opening = { project: Project; show: () => void };

async function editsIn(design: Project, files: SourceFile[]): Promise<Result<Partial<WithEdits>>> {
  const start = new Uint8Array((await files[0]?.blob.slice(0, 3).arrayBuffer()) ?? []);
  if (files.length <= 1 && !isZip(start)) return ok({});
  return runWorker<Result<WithEdits>>("open", { design, files } satisfies OpenRequest);
}

/** Opens a design with the code that was edited in the zip or folder that it came in. */
export async function withEdits(
  design: Project,
  files: SourceFile[],
  label: string,
): Promise<Opening> {
  const read = await editsIn(design, files).catch((cause: unknown) => fail(String(cause)));
  const { project = design, from, taken = [], left = [] } = read.ok ? read.value : {};
  await loadGraphqlFor(project);
  const brought = taken.length > 0 ? `, with ${counted(taken.length, "edited file")}` : "";
  const others = left.length > 1 ? ` and ${counted(left.length - 1, "other file")}` : "";
  const missing = read.ok
    ? left[0] && `Your edits to ${left[0]}${others} are not in the form`
    : `Its edited files were not read (${read.message.replace(/\.$/, "")})`;

  function show(): void {
    const advice = missing ? `. ${missing}: Update existing project keeps them` : "";
    openProject(project, `Opened ${label}${brought}${advice}`, { isUntrusted: true });
    if (from) noteAncestors(project, [from]);
    const { notice } = useNotice.getState();
    if (missing && notice) notify({ ...notice, stays: true });
  }
  return { project, show };
}
