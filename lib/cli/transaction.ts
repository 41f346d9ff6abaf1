import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import * as z from "zod";
import { nameBeside } from "../output/disk.ts";
import type { Edits } from "../output/changes.ts";
import { sha256Of } from "../sha256.ts";
import { Failure, hasCode } from "./failure.ts";
import type { Folder } from "./folder.ts";

// Every new text is first written to a staging folder, then a journal lists where each belongs, and
// only then does the project change, by renames alone. A run that stops before the journal has
// changed nothing; after it, the next run has all it needs to finish.

const STAGING = ".mcp-generator-staging-";
const JOURNAL = "journal.json";

const journalFormat = z.array(
  z.object({
    path: z.string(),
    action: z.enum(["remove", "write"]),
    /** The hash of what the step replaces, so that an edit made since is noticed. */
    before: z.string().optional(),
  }),
);
type Step = z.output<typeof journalFormat>[number];

const hashOf = (text: string | null | undefined): string | undefined =>
  text === null ? "not text" : text === undefined ? undefined : sha256Of(text);

export const isStaging = (name: string): boolean => name.startsWith(STAGING);

export function applyEdits(
  folder: Folder,
  { removals, writes }: Edits,
  onProgress: (done: number) => void,
): void {
  if (removals.size + writes.size === 0) return;
  // Removals come first, because a name that differs only in case may be the same file.
  const steps = [
    ...[...removals].map((path): Step => ({
      path,
      action: "remove",
      before: hashOf(folder.get(path)),
    })),
    ...[...writes.keys()].map((path): Step => ({
      path,
      action: "write",
      before: hashOf(folder.get(path)),
    })),
  ];
  fs.mkdirSync(folder.root, { recursive: true });
  const staging = fs.mkdtempSync(join(folder.root, STAGING));
  try {
    [...writes.values()].forEach((text, index) => {
      fs.writeFileSync(join(staging, String(removals.size + index)), text);
      onProgress(index + 1);
    });
    fs.writeFileSync(join(staging, "draft"), JSON.stringify(steps));
    fs.renameSync(join(staging, "draft"), join(staging, JOURNAL));
  } catch (error) {
    fs.rmSync(staging, { recursive: true, force: true });
    throw error;
  }
  commit(folder, staging, steps);
}

function commit(folder: Folder, staging: string, steps: Step[]): void {
  const made = new Set<string>();
  steps.forEach(({ path, action, before }, index) => {
    const staged = join(staging, String(index));
    // A removal moves a file in and a write moves one out, so the folder shows what is done.
    const isStaged = fs.existsSync(staged);
    if (action === "remove") {
      if (!isStaged && before && hashOf(folder.get(path)) === before) {
        fs.renameSync(folder.resolve(path), staged);
      }
    } else if (isStaged) {
      const now = hashOf(folder.get(path));
      const target = folder.resolve(
        now === undefined || now === before
          ? path
          : nameBeside(path, "new", (name) => folder.get(name) === undefined),
      );
      if (!made.has(dirname(target))) fs.mkdirSync(dirname(target), { recursive: true });
      made.add(dirname(target));
      fs.renameSync(staged, target);
    }
  });
  for (const { path, action } of steps) if (action === "remove") removeEmptyParents(folder, path);
  fs.rmSync(join(staging, JOURNAL));
  fs.rmSync(staging, { recursive: true });
}

function removeEmptyParents(folder: Folder, path: string): void {
  for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent)) {
    try {
      fs.rmdirSync(folder.resolve(parent));
    } catch (error) {
      if (hasCode(error, "ENOTEMPTY", "EEXIST", "EBUSY")) return;
      if (!hasCode(error, "ENOENT")) throw error;
    }
  }
}

function stagingFolders({ root }: Folder): string[] {
  if (!fs.existsSync(root)) return [];
  return fs
    .readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && isStaging(entry.name))
    .map((entry) => entry.name);
}

export function wasInterrupted(folder: Folder): boolean {
  return stagingFolders(folder).some((name) => folder.get(`${name}/${JOURNAL}`));
}

/** Completes a run that stopped after its journal, and clears away one that stopped before. */
export function finishInterrupted(folder: Folder): void {
  for (const name of stagingFolders(folder)) {
    // Taking the folder by a rename stops its run, should that still be going.
    const claimed = `${STAGING}${crypto.randomUUID()}`;
    const staging = folder.resolve(claimed);
    fs.renameSync(folder.resolve(name), staging);
    const journal = folder.get(`${claimed}/${JOURNAL}`);
    if (journal) commit(folder, staging, readJournal(journal, staging));
    else fs.rmSync(staging, { recursive: true });
  }
}

function readJournal(text: string, staging: string): Step[] {
  try {
    return journalFormat.parse(JSON.parse(text));
  } catch {
    throw new Failure(`${staging} is left from an earlier run, and is damaged. Move it elsewhere.`);
  }
}
