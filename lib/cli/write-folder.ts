import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Compilation } from "../compile.ts";
import { RECORD_FILE } from "../emit/record.ts";
import type { Change, Reconciled } from "../output/changes.ts";
import { LOCKFILE } from "../output/lockfile.ts";
import { MANIFEST } from "../output/manifest.ts";
import { holdsAnotherServer, readRecord } from "../output/ownership.ts";
import { reconcile } from "../output/reconcile.ts";
import { PROJECT_FILE } from "../project/choices.ts";
import { causeOf, Failure } from "./failure.ts";
import { type Folder, openFolder } from "./folder.ts";
import type { Input } from "./input.ts";
import { counted } from "../counted.ts";
import type { Progress } from "./progress.ts";
import { changeLine, totals } from "./report.ts";
import { applyEdits, finishInterrupted, isStaging, wasInterrupted } from "./transaction.ts";

export type WriteOptions = { out: string; dryRun?: boolean; check?: boolean };

type Source = Input & { path: string };

/** What `git init` or a file manager leaves in a folder that a person would call empty. */
const INVISIBLE = new Set([".git", ".DS_Store", "Thumbs.db", "desktop.ini"]);

export function recoverFolder({ out, dryRun, check }: WriteOptions): void {
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new Failure(`${out} is a file. Name a folder or a .zip.`);
  }
  const folder = openFolder(out);
  if (!dryRun && !check) finishInterrupted(folder);
  else if (wasInterrupted(folder)) {
    throw new Failure(`An earlier run in ${out} stopped part-way. Run generate to complete it.`);
  }
}

export function writeFolder(
  compilation: Compilation,
  source: Source,
  { out, dryRun, check }: WriteOptions,
  progress: Progress,
): boolean {
  const folder = openFolder(out);
  progress.show("Comparing with the folder");
  const record = readRecord(folder);
  if (!record.ok) throw new Failure(`${out}: ${record.message}`);
  if (!record.value) refuseUnlessEmpty(out, source.path);
  else if (holdsAnotherServer(source.project, folder, source.projectText)) {
    throw new Failure(`${out} holds another server's project. Choose another folder.`);
  }
  const plan = reconcile(compilation, record.value, folder, source.projectText);
  if (!dryRun && !check) apply(folder, plan, progress);
  progress.clear();

  const { changes } = plan;
  // A first run has only one thing to say about each file.
  const listed = record.value || dryRun ? changes : changes.filter((c) => c.action !== "create");
  if (listed.length > 0) console.log(listed.map(changeLine).join("\n"));
  const name = out === "." ? "This folder" : out;
  if (check) return reportCheck(name, changes);

  const summary = totals(changes) || "up to date";
  console.log(`${name}: ${summary}${dryRun ? " (dry run: nothing was written)" : ""}.`);
  const conflicts = changes.filter((change) => change.action === "conflict").length;
  if (conflicts > 0) {
    console.error(
      `error: ${counted(conflicts, "conflict")}. Take what you need from each .new file, then delete it.`,
    );
  } else if (!dryRun && plan.writes.has(MANIFEST)) {
    console.log("Next, run npm install and npm run build in the project.");
  }
  return conflicts === 0;
}

function refuseUnlessEmpty(out: string, inputPath: string): void {
  const names = statSync(out, { throwIfNoEntry: false }) ? readdirSync(out) : [];
  const stranger = names.find(
    (name) => !INVISIBLE.has(name) && !isStaging(name) && resolve(out, name) !== resolve(inputPath),
  );
  if (stranger === undefined) return;
  const advice = names.includes(PROJECT_FILE) ? "Restore that file, or choose" : "Choose";
  throw new Failure(
    `${out} is not empty (it holds ${stranger}) and is not a generated project: there is no ` +
      `${join(out, RECORD_FILE)}. ${advice} a new or empty folder.`,
  );
}

function apply(folder: Folder, plan: Reconciled, progress: Progress): void {
  try {
    applyEdits(folder, plan, (done) =>
      progress.show(`Writing file ${done} of ${plan.writes.size}`),
    );
  } catch (error) {
    const state = wasInterrupted(folder) ? "The next run completes it." : "Nothing was changed.";
    const { dest } = error as { dest?: string };
    throw new Failure(`Cannot write ${dest ?? folder.root}: ${causeOf(error)}. ${state}`);
  }
}

function reportCheck(out: string, changes: readonly Change[]): boolean {
  // The lockfile follows package.json and is npm's to rewrite, so it never counts.
  const stale = changes.filter(({ action, path }) => action !== "keep" && path !== LOCKFILE);
  if (stale.length === 0) console.log(`${out}: up to date.`);
  else console.error(`error: ${out} is out of date in ${counted(stale.length, "file")}.`);
  return stale.length === 0;
}
