import { compile } from "../compile.ts";
import type { Reconciled } from "../output/changes.ts";
import { readRecord } from "../output/ownership.ts";
import { reconcile } from "../output/reconcile.ts";
import type { Project } from "../project/types.ts";

export type MemoryFolder = Map<string, string>;

export function freshFolder(project: Project): MemoryFolder {
  return new Map(compile(project).files.map((file) => [file.path, file.text()]));
}

/** Generates into a folder in memory, as `generate` does on disk. */
export function regenerate(folder: MemoryFolder, project: Project, source?: string): Reconciled {
  const record = readRecord(folder);
  if (!record.ok) throw new Error(record.message);
  const plan = reconcile(compile(project), record.value, folder, source);
  for (const path of plan.removals) folder.delete(path);
  for (const [path, text] of plan.writes) folder.set(path, text);
  return plan;
}

export function append(folder: MemoryFolder, path: string, line: string): void {
  if (!folder.has(path)) throw new Error(`There is no ${path}.`);
  folder.set(path, `${folder.get(path)}${line}\n`);
}
