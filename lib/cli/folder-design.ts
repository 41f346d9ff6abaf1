import { relative, sep } from "node:path";
import { isAddress } from "../import/sources/kinds.ts";
import type { GenerationRecord, Revision } from "../emit/project/record.ts";
import { hashText } from "../hash.ts";
import { type Dispute, disputesOf, mergeDesign, withClashes } from "../output/design/merge.ts";
import { differingParts, isCode, type Part, textOf } from "../output/design/parts.ts";
import { withRevision } from "../output/history.ts";
import { heldDesign } from "../output/ownership.ts";
import { PROJECT_FILE } from "../project/choices.ts";
import type { Project } from "../project/types.ts";
import { Failure, printable } from "./failure.ts";
import type { Folder } from "./folder.ts";
import { type Input, type InputOptions, serverOverrides } from "./input.ts";

export type DesignOptions = InputOptions & { replaceDesign?: boolean };

/** `keepsOld` asks for a copy of the folder's design, which has work that this one drops. */
export type Settled = { project: Project; record: GenerationRecord; keepsOld?: boolean };

const MOST_LISTED = 20;

function listed(parts: readonly Part[]): string {
  const lines = parts.slice(0, MOST_LISTED).map(({ label }) => `  ${printable(label)}`);
  const rest = parts.length - lines.length;
  return [...lines, ...(rest > 0 ? [`  and ${rest} more`] : [])].join("\n");
}

/** A choice, a number or one word is switched back and forth, and is not worth a copy each time. */
const isWork = ({ folder }: Part): boolean => /\s/.test(textOf(folder));

function warn(path: string, what: string, parts: readonly Part[]): void {
  if (parts.length > 0) console.error(`warning: ${printable(path)} ${what}:\n${listed(parts)}`);
}

/**
 * The design to generate. A file says nothing of what it grew from, so it is behind the folder where
 * it has a value that the folder has since replaced. It can undo the changes that it brought itself.
 * Those made in the folder or by another file may be nowhere else, and stay.
 */
export function settleDesign(
  input: Input & { path: string },
  record: GenerationRecord,
  folder: Folder,
  options: DesignOptions,
): Settled {
  const { project, projectText, path, keepsOld } = input;
  const isFolders = projectText !== undefined && projectText === folder.get(PROJECT_FILE);
  const read = heldDesign(folder);
  const held = read.ok ? read.value : undefined;
  const file = hashText(isAddress(path) ? path : relative(folder.root, path).replaceAll(sep, "/"));
  const origin = isFolders ? ({ by: "folder" } as const) : ({ by: "file", file } as const);
  if (isFolders || !held) {
    return { project, record: withRevision(record, held, project, origin), keepsOld };
  }

  const flagged = Object.keys(serverOverrides(options)).map((field) => `server/${field}`);
  const parts = differingParts(project, held.project).filter(({ key }) => !flagged.includes(key));
  const history = record.history ?? [];
  const disputesWith = (isWanted: (revision: Revision) => boolean): Dispute[] =>
    disputesOf(parts, { revisions: history.filter(isWanted), isWhole: true });

  const isUntraced = history.findLast(({ by, was }) => by === "file" || !was)?.by === "folder";
  const atRisk = isUntraced ? parts.filter((part) => part.folder !== undefined) : [];
  if (atRisk.length > 0 && !options.replaceDesign) {
    console.error(`${printable(path)} differs from the folder's design in:\n${listed(atRisk)}`);
    throw new Failure(
      `Nothing was written, because ${folder.resolve(PROJECT_FILE)} was edited by hand and may be ` +
        "the newer. Generate from that file, or pass --replace-design.",
    );
  }

  const isLastOwn = ({ key }: Part): boolean =>
    history.findLast(({ was }) => was?.[key] !== undefined)?.file === file;
  // Code can hold the lines of both, whichever came last.
  const others = disputesWith((old) => old.file !== file).filter((d) => isCode(d) || !isLastOwn(d));
  const kept = options.replaceDesign ? [] : others.filter(({ side }) => side !== "open");
  const keptKeys = new Set(kept.map(({ key }) => key));
  // A file that the folder has never had may be older than all that the record remembers.
  const suspects: readonly Part[] = history.some((old) => old.file === file) ? others : parts;
  const replaced = suspects.filter((part) => !keptKeys.has(part.key) && part.folder !== undefined);
  const undone = disputesWith((old) => old.file === file).filter(
    (dispute) => (dispute.changedBy === "folder" || isCode(dispute)) && !keptKeys.has(dispute.key),
  );
  warn(
    path,
    "lacks newer changes in the folder. They stay, unless you pass --replace-design",
    kept,
  );
  warn(path, "may be older than the folder's design, and replaces", replaced);
  warn(path, "undoes its earlier changes to", undone);

  const merged = mergeDesign(project, held.project, kept);
  if (!merged.ok) throw new Failure(`${path}: ${merged.message}`);
  return {
    project: merged.value,
    record: withRevision(withClashes(record, kept), held, merged.value, origin),
    keepsOld: replaced.length + atRisk.length > 0 || undone.some(isWork),
  };
}
