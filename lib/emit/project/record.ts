import { hashText } from "../../hash.ts";
import { lineHashes } from "../../line-hashes.ts";
import { PROJECT_FILE } from "../../project/choices.ts";
import type { JsonObject } from "../../schema/types.ts";
import { generatorVersion } from "../embedded.generated.ts";
import { file, type FileRole, type GeneratedFile } from "../file.ts";
import { json, sortedByKey } from "../writers/json.ts";

export const RECORD_FILE = ".mcp-generator.json";

export type RecordedFile = {
  hash: string;
  id?: string;
  role?: FileRole;
  /** The hashes of its lines: the base of a merge, whichever release printed the file. */
  lines?: string;
};

/** These are merged by what they mean, and are the largest. */
const UNHASHED = new Set([PROJECT_FILE, "package.json", "package-lock.json"]);

/** One change of a folder's design. */
export type Revision = {
  /** The hash of the design before it. */
  from: string;
  /** `file` for a design given to the command from elsewhere, which then also holds the change. */
  by: "folder" | "file";
  /** A hash of that file's path from the folder, which tells one person's file from another's. */
  file?: string;
  /** A hash of the earlier value of each part that changed. Unknown for a design edited by hand. */
  was?: Record<string, string>;
};

/** What was generated, so that a later run can tell an edited file from an untouched one. */
export type GenerationRecord = {
  generator: string;
  files: Record<string, RecordedFile>;
  /** package.json as generated, so that the owner's changes to it can be merged key by key. */
  manifest?: JsonObject;
  /** Oldest first. It tells a design that is behind the folder's from one that is ahead. */
  history?: Revision[];
};

export function printRecord({ generator, files, manifest, history }: GenerationRecord): string {
  return json({ generator, files: sortedByKey(Object.entries(files)), manifest, history });
}

export const recordFile = (files: readonly GeneratedFile[]): GeneratedFile =>
  file(RECORD_FILE, () => printRecord(recordOf(files)));

export function recordOf(files: readonly GeneratedFile[]): GenerationRecord {
  const entries = files.map((entry): [string, RecordedFile] => [
    entry.path,
    {
      hash: hashText(entry.text()),
      ...(entry.ownerId !== undefined && { id: entry.ownerId, role: entry.role }),
      ...(!UNHASHED.has(entry.path) && { lines: lineHashes(entry.text()) }),
    },
  ]);
  const manifest = files.find(({ path }) => path === "package.json");
  return {
    generator: generatorVersion,
    files: Object.fromEntries(entries),
    manifest: manifest && JSON.parse(manifest.text()),
  };
}
