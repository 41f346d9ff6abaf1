import { hashText } from "../hash.ts";
import type { JsonObject } from "../schema/types.ts";
import { generatorVersion } from "./embedded.generated.ts";
import { file, type FileRole, type GeneratedFile } from "./file.ts";
import { json, sortedByKey } from "./json.ts";

export const RECORD_FILE = ".mcp-generator.json";

export type RecordedFile = { hash: string; id?: string; role?: FileRole };

/** What was generated, so that a later run can tell an edited file from an untouched one. */
export type GenerationRecord = {
  generator: string;
  files: Record<string, RecordedFile>;
  /** package.json as generated, so that the owner's changes to it can be merged key by key. */
  manifest?: JsonObject;
};

export function printRecord({ generator, files, manifest }: GenerationRecord): string {
  return json({ generator, files: sortedByKey(Object.entries(files)), manifest });
}

export function recordFile(files: readonly GeneratedFile[]): GeneratedFile {
  return file(RECORD_FILE, () => {
    const entries = files.map((entry): [string, RecordedFile] => [
      entry.path,
      {
        hash: hashText(entry.text()),
        ...(entry.ownerId !== undefined && { id: entry.ownerId, role: entry.role }),
      },
    ]);
    const manifest = files.find(({ path }) => path === "package.json");
    return printRecord({
      generator: generatorVersion,
      files: Object.fromEntries(entries),
      manifest: manifest && JSON.parse(manifest.text()),
    });
  });
}
