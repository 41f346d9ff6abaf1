import * as z from "zod";
import { type GenerationRecord, RECORD_FILE } from "../emit/project/record.ts";
import { lastResult } from "../memo.ts";
import { PROJECT_FILE, registrationKinds } from "../project/choices.ts";
import { readProject } from "../project/load/load.ts";
import { parseJson, withoutByteOrderMark } from "../project/load/parse-json.ts";
import type { Project } from "../project/types.ts";
import { fail, ok, type Result } from "../result.ts";
import { isObject } from "../schema/json.ts";
import type { JsonObject } from "../schema/types.ts";
import { type Disk, isProjectPath } from "./disk.ts";
import type { Held } from "./history.ts";

const recordFormat = z.object({
  generator: z.string(),
  files: z.record(
    z.string(),
    z.object({
      hash: z.string(),
      id: z.string().optional(),
      role: z.enum(["definition", "handler", "list", "complete", "view", "support"]).optional(),
      lines: z.string().optional(),
    }),
  ),
  manifest: z.custom<JsonObject>(isObject).optional(),
  history: z
    .array(
      z.object({
        from: z.string(),
        by: z.enum(["folder", "file"]),
        file: z.string().optional(),
        was: z.record(z.string(), z.string()).optional(),
      }),
    )
    .optional(),
});

/** What was last generated in a folder, or undefined if nothing was. */
export function readRecord(disk: Disk): Result<GenerationRecord | undefined> {
  const text = disk.get(RECORD_FILE);
  if (text === undefined) return ok(undefined);
  const damaged = (cause: string): Result<never> =>
    fail(
      `${RECORD_FILE} is damaged, so edited files cannot be told from generated ones. ${cause} ` +
        "Restore it, or generate into an empty folder.",
    );
  if (text === null) return damaged("It is not a text file.");
  const json = parseJson(withoutByteOrderMark(text));
  if (!json.ok) return damaged(json.message);
  const record = recordFormat.safeParse(json.value).data;
  if (!record) return damaged("It is not a list of files.");
  // Nothing was ever generated at any other path, whatever the record says.
  const files = Object.entries(record.files).filter(
    ([path]) => isProjectPath(path) && path !== RECORD_FILE,
  );
  return ok({ ...record, files: Object.fromEntries(files) });
}

/** One run asks for the design of the same file at several steps. */
export const designIn = lastResult(readProject);

/** The design in a folder's mcp-project.json, or undefined if it has none. */
export function heldDesign(disk: Disk): Result<Held | undefined> {
  const projectText = disk.get(PROJECT_FILE) ?? undefined;
  if (projectText === undefined) return ok(undefined);
  const read = designIn(projectText);
  return read.ok
    ? ok({ project: read.value, projectText })
    : fail(`${PROJECT_FILE}: ${read.message}`);
}

const idsOf = (project: Project): string[] =>
  registrationKinds.flatMap((kind) => project[kind].map(({ id }) => id));

/** A design with another name and no registration in common is no new version of the folder's. */
export function holdsAnotherServer(project: Project, disk: Disk, projectText?: string): boolean {
  const text = disk.get(PROJECT_FILE);
  if (!text || text === projectText) return false;
  const held = designIn(text);
  if (!held.ok || held.value.server.name === project.server.name) return false;
  const heldIds = new Set(idsOf(held.value));
  return heldIds.size > 0 && !idsOf(project).some((id) => heldIds.has(id));
}
