import { compile } from "../compile.ts";
import { RECORD_FILE } from "../emit/record.ts";
import type { LeftOut } from "../plan/left-out.ts";
import { PROJECT_FILE } from "../project/choices.ts";
import { exampleProject } from "../project/example.ts";
import { readProject } from "../project/load.ts";
import { saveProject } from "../project/save.ts";
import type { Project } from "../project/types.ts";
import { fail, ok, type Result } from "../result.ts";
import type { Action, Change, Edits } from "./changes.ts";
import type { Disk } from "./disk.ts";
import { holdsAnotherServer, readRecord } from "./ownership.ts";
import { reconcile } from "./reconcile.ts";
import { type CodeEdit, takeBack, withCode } from "./take-back.ts";

/** The project that is open in the page, or the folder's own mcp-project.json. */
export type Design = "open" | "folder";

/** A change with its two texts. A `return` is code that comes back into the form. */
export type FileReview = Omit<Change, "action"> & {
  action: Action | "return";
  before: string;
  after: string;
};

export type Update = {
  design: Design;
  /** The name of the folder's design, when that is not the open one. */
  otherDesign?: string;
  /** The design, with the code that is taken back. */
  project: Project;
  taken: CodeEdit[];
  leftOut: LeftOut[];
  files: FileReview[];
  edits: Edits;
};

/** Works out how a folder takes a design, and what the design takes from the folder. */
export function planUpdate(open: Project, disk: Disk, chosen?: Design): Result<Update> {
  const record = readRecord(disk);
  if (!record.ok) return record;
  if (!record.value) return fail(`It has no ${RECORD_FILE}.`);
  const heldText = disk.get(PROJECT_FILE) ?? undefined;
  const held = heldText === undefined ? undefined : readProject(heldText);
  if (held?.ok === false) return fail(`${PROJECT_FILE}: ${held.message}`);

  const openText = saveProject(open);
  const other = held && saveProject(held.value) !== openText ? held.value : undefined;
  // A first visit shows the example, which is nobody's newer design.
  const isUnrelated = openText === saveProject(exampleProject) || holdsAnotherServer(open, disk);
  const design = other ? (chosen ?? (isUnrelated ? "folder" : "open")) : "open";
  const start = other && design === "folder" ? other : open;

  const { taken, refused } = takeBack(start, record.value, disk);
  const project = withCode(start, taken);
  const compilation = compile(project);
  const source = design === "open" && other ? undefined : heldText;
  const { changes, ...edits } = reconcile(compilation, record.value, disk, source);

  const reviewed = changes.map((change): FileReview => {
    const { action, path, from = path, beside = path } = change;
    const before = disk.get(from) ?? "";
    const reason = refused.get(path);
    const note = reason
      ? `your edits stay in this file, but the form cannot hold them. ${reason}`
      : change.note;
    const after = action === "remove" ? "" : (edits.writes.get(beside) ?? disk.get(beside) ?? "");
    return { ...change, note, before, after };
  });
  const returned = taken.map(({ path, was, code }): FileReview => ({
    action: "return",
    path,
    before: was,
    after: code,
  }));
  return ok({
    design,
    otherDesign: other?.server.name,
    project,
    taken,
    leftOut: compilation.leftOut,
    files: [...returned, ...reviewed],
    edits,
  });
}
