import { errorsOf } from "../check/check.ts";
import { compile } from "../compile.ts";
import { codeKeys, isOwnCode } from "../emit/file.ts";
import type { GenerationRecord } from "../emit/project/record.ts";
import { hashText } from "../hash.ts";
import { registrationKinds } from "../project/choices.ts";
import { setAt } from "../edit/paths.ts";
import { withoutByteOrderMark } from "../project/load/parse-json.ts";
import type { Project } from "../project/types.ts";
import type { Path } from "../schema/types.ts";
import { originsOf } from "./changes.ts";
import type { Disk } from "./disk.ts";
import { reconcile } from "./reconcile.ts";

/** Code that was edited on disk, at `from`. `at` is its place in the project, and `was` the design's text. */
export type CodeEdit = { path: string; from: string; at: Path; was: string; code: string };

export type TakenBack = {
  taken: CodeEdit[];
  /** Why the design cannot hold a file's edits, by path. They stay on disk. */
  refused: Map<string, string>;
};

export const withCode = (project: Project, edits: readonly CodeEdit[]): Project =>
  edits.reduce((edited, { at, code }) => setAt(edited, at, code), project);

/** The record, with the files whose edits the design now has counted as untouched. */
export function asTakenBack(
  record: GenerationRecord,
  taken: readonly CodeEdit[],
  disk: Disk,
): GenerationRecord {
  const files = { ...record.files };
  for (const { from } of taken) {
    const [entry, text] = [files[from], disk.get(from)];
    if (entry && text) files[from] = { ...entry, hash: hashText(text) };
  }
  return { ...record, files };
}

/** Own code that the folder would hold after an update, where it is not the design's. */
function editedCode(project: Project, record: GenerationRecord, disk: Disk): CodeEdit[] {
  const compilation = compile(project);
  const { changes, writes } = reconcile(compilation, record, disk);
  const conflicts = new Set(changes.flatMap((c) => (c.action === "conflict" ? c.path : [])));
  const origins = originsOf(changes);
  const owners = new Map<string | undefined, Path>(
    [...registrationKinds, "modules" as const].flatMap((list) =>
      project[list].map(({ id }, index) => [id, [list, index]] as const),
    ),
  );
  return compilation.files.flatMap((file) => {
    const [{ path, role }, owner] = [file, owners.get(file.ownerId)];
    if (!owner || !isOwnCode(role) || conflicts.has(path)) return [];
    const text = writes.get(path) ?? disk.get(path);
    if (!text || hashText(text) === hashText(file.text())) return [];
    const code = withoutByteOrderMark(text).replaceAll("\r\n", "\n");
    const from = origins.get(path) ?? path;
    return { path, from, at: [...owner, codeKeys[role]], was: file.text(), code };
  });
}

const ownerOf = (path: Path): string => path.slice(0, 2).join();

function errorsByOwner(project: Project): Map<string, string> {
  const errors = errorsOf(project);
  return new Map(errors.toReversed().map(({ path, message }) => [ownerOf(path), message]));
}

/**
 * The edits on disk that can come back into the design. One that would give it an error cannot,
 * such as a handler that imports a file of the owner's: its registration would be left out.
 */
export function takeBack(project: Project, record: GenerationRecord, disk: Disk): TakenBack {
  const edits = editedCode(project, record, disk);
  const refused = new Map<string, string>();
  const known = errorsByOwner(project);
  for (;;) {
    const taken = edits.filter(({ path }) => !refused.has(path));
    const errors = new Map(
      [...errorsByOwner(withCode(project, taken))].filter(([owner]) => !known.has(owner)),
    );
    if (errors.size === 0) return { taken, refused };
    const own = taken.filter(({ at }) => errors.has(ownerOf(at)));
    // Otherwise a shared module no longer exports what the design's code takes from it.
    const shared = taken.filter(({ at }) => at[0] === "modules");
    for (const { path, at } of [own, shared].find((list) => list.length > 0) ?? taken) {
      refused.set(path, errors.get(ownerOf(at)) ?? [...errors.values()][0] ?? "");
    }
  }
}
