import { type GeneratedFile, isOwnCode } from "../emit/file.ts";
import {
  type GenerationRecord,
  printRecord,
  RECORD_FILE,
  type RecordedFile,
  recordOf,
} from "../emit/project/record.ts";
import { hashText } from "../hash.ts";
import { once } from "../memo.ts";
import type { Project } from "../project/types.ts";
import { markBreakage } from "./breakage.ts";
import type { Reconciled } from "./changes.ts";
import type { Disk } from "./disk.ts";
import { Draft } from "./draft.ts";
import { leftOutFiles } from "./left-out.ts";
import { settleLeftovers } from "./leftovers.ts";
import { LOCKFILE, settleLockfile } from "./lockfile.ts";
import { heldDesign } from "./ownership.ts";
import { importedFiles, type Renames, renamesOf, type Source } from "./renames.ts";
import { settle, withdrawOffer } from "./settle.ts";

type Generated = {
  project: Project;
  files: readonly GeneratedFile[];
  leftOut: readonly { id: string }[];
};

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
  const recorded = generated.files.filter(({ path }) => path !== RECORD_FILE);
  const files = recorded.filter(({ path }) => path !== LOCKFILE);
  const leftOut = new Set(generated.leftOut.map(({ id }) => id));
  const unclaimed = new Map(Object.entries(record?.files ?? {}));
  unclaimed.delete(LOCKFILE);

  const sources = claimSources(files, unclaimed, leftOut, disk);
  const earlier = once(() => {
    const held = heldDesign(disk);
    return held.ok ? held.value?.project : undefined;
  });
  const renames = renamesOf(sources, earlier, generated.project);
  const followed = followRenames(draft, record?.files ?? {}, renames);
  for (const source of sources.values()) {
    source.hasFollowed = followed.has(source.path);
    if (source.hasFollowed) source.text = draft.get(source.path);
  }
  // Every old place is cleared before any new one is filled, so that two files can swap names.
  for (const [file, source] of sources) {
    source.hadConflict = source.path !== file.path && withdrawOffer(draft, source);
    if (source.path !== file.path && typeof source.text === "string") draft.remove(source.path);
  }
  const inUse = once(() => importedByEdits(sources.values()));
  const parked = leftOutFiles(leftOut, unclaimed, files, record, draft);
  const retained = settleLeftovers(draft, unclaimed, files, parked, inUse);
  for (const file of files) {
    settle(draft, file, sources.get(file), { manifest: record?.manifest, projectText, renames });
  }

  const lockfile = recorded.find(({ path }) => path === LOCKFILE);
  settleLockfile(draft, lockfile?.text(), record?.files[LOCKFILE]?.hash);

  const fresh = recordOf(recorded);
  const next = printRecord({
    ...fresh,
    history: record?.history,
    files: { ...fresh.files, ...retained },
  });
  if (hashText(disk.get(RECORD_FILE) ?? "") !== hashText(next)) draft.write(RECORD_FILE, next);
  const result = draft.finish();
  markBreakage(result, files, disk);
  return result;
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
    sources.set(file, { path, hash: entry.hash, lines: entry.lines, text: disk.get(path) });
  };
  const byOwner = new Map([...unclaimed].map(([path, { role, id }]) => [`${role} ${id}`, path]));
  for (const file of files) {
    if (file.ownerId !== undefined) claim(file, byOwner.get(`${file.role} ${file.ownerId}`));
  }
  // This also covers an item that was deleted and added again, under a new id.
  for (const file of files) claim(file, file.path);
  return sources;
}

/** Edited code, in use or not, follows what it uses to its new name. */
function followRenames(
  draft: Draft,
  recorded: Record<string, RecordedFile>,
  renames: Renames,
): Set<string> {
  const followed = new Set<string>();
  for (const [path, { id, role, hash }] of Object.entries(recorded)) {
    const text = isOwnCode(role) && draft.get(path);
    if (!text || hashText(text) === hash) continue;
    const next = renames.follow(text, path, { id, role });
    if (next === text) continue;
    draft.write(path, next);
    followed.add(path);
  }
  return followed;
}

function importedByEdits(sources: Iterable<Source>): Set<string> {
  const imports = [...sources].flatMap(({ path, text, hash }) =>
    text && path.endsWith(".ts") && hashText(text) !== hash ? importedFiles(text, path) : [],
  );
  return new Set(imports.map(([path]) => path));
}
