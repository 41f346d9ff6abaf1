import type { GeneratedFile } from "../emit/file.ts";
import {
  type GenerationRecord,
  printRecord,
  RECORD_FILE,
  type RecordedFile,
} from "../emit/record.ts";
import { hashText } from "../hash.ts";
import type { Reconciled } from "./changes.ts";
import type { Disk } from "./disk.ts";
import { Draft } from "./draft.ts";
import { LOCKFILE, settleLockfile } from "./lockfile.ts";
import { settle, type Source, withdrawOffer } from "./settle.ts";

type Generated = { files: readonly GeneratedFile[]; leftOut: readonly { id: string }[] };

/**
 * Decides how a folder takes a new generation without losing an edit. It changes nothing itself.
 * `projectText` is the mcp-project.json that the design was made from: while the folder still
 * holds that text, its edits are already in the design, and it may be replaced.
 */
export function reconcile(
  generated: Generated,
  record: GenerationRecord | undefined,
  disk: Disk,
  projectText?: string,
): Reconciled {
  const draft = new Draft(disk);
  const files = generated.files.filter(({ path }) => path !== RECORD_FILE && path !== LOCKFILE);
  const leftOut = new Set(generated.leftOut.map(({ id }) => id));
  const unclaimed = new Map(Object.entries(record?.files ?? {}));
  unclaimed.delete(LOCKFILE);

  const sources = claimSources(files, unclaimed, leftOut, disk);
  // Every old place is cleared before any new one is filled, so that two files can swap names.
  for (const [file, source] of sources) {
    source.hadConflict = source.path !== file.path && withdrawOffer(draft, source);
    if (source.path !== file.path && typeof source.text === "string") draft.remove(source.path);
  }
  const retained = settleLeftovers(draft, unclaimed, files, leftOut);
  for (const file of files) {
    settle(draft, file, sources.get(file), { manifest: record?.manifest, projectText });
  }

  const textAt = (path: string): string | undefined =>
    generated.files.find((file) => file.path === path)?.text();
  settleLockfile(draft, textAt(LOCKFILE), record?.files[LOCKFILE]?.hash);

  const fresh = JSON.parse(textAt(RECORD_FILE) as string) as GenerationRecord;
  const next = printRecord({ ...fresh, files: { ...fresh.files, ...retained } });
  if (hashText(disk.get(RECORD_FILE) ?? "") !== hashText(next)) draft.write(RECORD_FILE, next);
  return draft.finish();
}

/** Pairs each file with what it was last time, and takes that entry out of `unclaimed`. */
function claimSources(
  files: readonly GeneratedFile[],
  unclaimed: Map<string, RecordedFile>,
  leftOut: ReadonlySet<string>,
  disk: Disk,
): Map<GeneratedFile, Source> {
  const sources = new Map<GeneratedFile, Source>();
  const claim = (file: GeneratedFile, path: string | undefined): void => {
    const entry = path === undefined ? undefined : unclaimed.get(path);
    if (path === undefined || !entry || sources.has(file)) return;
    if (entry.id !== undefined && leftOut.has(entry.id)) return;
    unclaimed.delete(path);
    sources.set(file, { path, hash: entry.hash, text: disk.get(path) });
  };
  const byOwner = new Map([...unclaimed].map(([path, { role, id }]) => [`${role} ${id}`, path]));
  for (const file of files) {
    if (file.ownerId !== undefined) claim(file, byOwner.get(`${file.role} ${file.ownerId}`));
  }
  // This also covers an item that was deleted and added again, under a new id.
  for (const file of files) claim(file, file.path);
  return sources;
}

/** Deals with files that are no longer generated. Returns the record's entries for those kept. */
function settleLeftovers(
  draft: Draft,
  leftovers: ReadonlyMap<string, RecordedFile>,
  files: readonly GeneratedFile[],
  leftOut: ReadonlySet<string>,
): Record<string, RecordedFile> {
  const isLeftOut = ({ id }: RecordedFile): boolean => id !== undefined && leftOut.has(id);
  const anyLeftOut = [...leftovers.values()].some(isLeftOut);
  const wanted = new Set(files.map(({ path }) => path.toLowerCase()));
  const retained = new Map<string, RecordedFile>();

  for (const [path, entry] of leftovers) {
    const text = draft.get(path);
    if (text === undefined) continue;
    const isUntouched = text !== null && hashText(text) === entry.hash;
    // What is left out stays on disk, and would not compile without the files that it imports.
    const isImported = anyLeftOut && /^src\/(runtime|schemas)\//.test(path);
    const isWanted = wanted.has(path.toLowerCase());
    if (!isLeftOut(entry)) withdrawOffer(draft, { path, hash: entry.hash });

    if (isUntouched && !isLeftOut(entry) && (isWanted || !isImported)) {
      draft.remove(path);
      draft.report({ action: "remove", path });
    } else if (!isWanted) {
      retained.set(path, entry);
      if (isUntouched && !isLeftOut(entry)) continue;
      const note = isLeftOut(entry) ? "left out for an error" : "edited, and no longer used";
      draft.report({ action: "keep", path, note });
    } else if (text !== null) {
      draft.remove(path);
      const aside = draft.writeBeside(path, "old", text);
      retained.set(aside, entry);
      draft.report({ action: "move", path: aside, from: path, note: "its name is now another's" });
    }
  }
  return Object.fromEntries(retained);
}
