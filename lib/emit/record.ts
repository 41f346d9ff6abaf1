import { hashText } from "../hash.ts";
import { generatorVersion } from "./embedded.generated.ts";
import { file, type FileRole, type GeneratedFile } from "./file.ts";
import { json, sortedByKey } from "./json.ts";

export const RECORD_FILE = ".mcp-generator.json";

export type RecordedFile = { hash: string; id?: string; role?: FileRole };

/** What was generated, so that a later run can tell an edited file from an untouched one. */
export type GenerationRecord = { generator: string; files: Record<string, RecordedFile> };

export function recordFile(files: readonly GeneratedFile[]): GeneratedFile {
  return file(RECORD_FILE, () => {
    const entries = files.map((entry): [string, RecordedFile] => [
      entry.path,
      {
        hash: hashText(entry.text()),
        ...(entry.ownerId !== undefined && { id: entry.ownerId, role: entry.role }),
      },
    ]);
    return json({
      generator: generatorVersion,
      files: sortedByKey(entries),
    } satisfies GenerationRecord);
  });
}
