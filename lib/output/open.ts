import type { SourceFile } from "../import/sources/sources.ts";
import { compile } from "../compile.ts";
import { RECORD_FILE } from "../emit/project/record.ts";
import type { Project } from "../project/types.ts";
import { ok, type Result } from "../result.ts";
import { openArchive, NO_RECORD } from "./archive.ts";
import { hashDesign } from "./design/hash.ts";
import { LOCKFILE } from "./lockfile.ts";
import { readRecord } from "./ownership.ts";
import { reconcile } from "./reconcile.ts";
import { takeBack, withCode } from "./take-back.ts";
import { PROJECT_FILE } from "../project/choices.ts";

export type WithEdits = {
  project: Project;
  /** The hash of the design that it was made from. */
  from: string;
  /** The edited files whose code is in the project, and those that a project cannot hold. */
  taken: string[];
  left: string[];
};

const NOT_EDITS = new Set([RECORD_FILE, PROJECT_FILE, LOCKFILE]);

/** The design of a zip or folder, with the handlers and modules that were edited beside it. */
export async function withEditedCode(
  design: Project,
  files: readonly SourceFile[],
): Promise<Result<WithEdits>> {
  const unedited = { project: design, from: hashDesign(design), taken: [], left: [] };
  const archive = await openArchive(files);
  if (!archive.ok) return archive.message === NO_RECORD ? ok(unedited) : archive;
  const record = readRecord(archive.value);
  if (!record.ok) return record;
  if (!record.value) return ok(unedited);

  const edits = takeBack(design, record.value, archive.value).taken;
  const taken = edits.map(({ path }) => path);
  const left = reconcile(compile(design), record.value, archive.value)
    .changes.filter(({ action }) => ["keep", "merge", "conflict"].includes(action))
    .flatMap(({ path }) => (NOT_EDITS.has(path) || taken.includes(path) ? [] : path));
  return ok({ ...unedited, project: withCode(design, edits), taken, left });
}
