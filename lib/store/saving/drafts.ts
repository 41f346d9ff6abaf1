// The projects that this tab has opened. Each keeps its undo history, and its edits until they are saved.
import { memoize } from "../../memo.ts";
import { describeContents, nameOf } from "../../project/contents.ts";
import { newId } from "../../edit/items.ts";
import type { Project } from "../../project/types.ts";
import type { History } from "../project.ts";
import type { Entry, Revision, Save } from "./database.ts";
import { pathOfUnfinished, type Unfinished } from "./unfinished.ts";

export type Draft = {
  id: string;
  history: History;
  unfinished: Unfinished[];
  revision: Revision;
  /** The saved revision that it started from, or last became. */
  base?: Revision;
  createdAt?: number;
  isUntrusted?: boolean;
  editedAt: number;
  unsaved: boolean;
  failed?: boolean;
  /** Another tab has deleted it. Its next save brings it back. */
  deleted?: boolean;
};

export const drafts = new Set<Draft>();

export const draftOf = (id: string): Draft | undefined =>
  [...drafts].findLast((draft) => draft.id === id);

export const unsavedDrafts = (): Draft[] => [...drafts].filter(({ unsaved }) => unsaved);

/** Whether it is in the list of projects, as the untouched example is not. */
export const isKept = ({ base, unsaved, deleted }: Draft): boolean =>
  unsaved || (base !== undefined && !deleted);

export function addDraft(project: Project, entry?: Entry, base?: Revision): Draft {
  const { id = newId(), unfinished = [], isUntrusted } = entry ?? {};
  const earlier = draftOf(id);
  if (earlier && !earlier.unsaved) drafts.delete(earlier);
  const draft = {
    id,
    history: { project, selection: undefined, past: [], future: [] },
    unfinished,
    revision: { writer: newId(), edits: 0 },
    base,
    createdAt: entry ? entry.createdAt : Date.now(),
    isUntrusted,
    editedAt: Date.now(),
    unsaved: false,
  };
  drafts.add(draft);
  return draft;
}

export function entryOf(draft: Draft): Entry {
  const {
    id,
    history: { project },
    revision,
    createdAt,
    isUntrusted,
    editedAt,
  } = draft;
  const unfinished = draft.unfinished.filter((typed) => pathOfUnfinished(project, typed));
  const contents = describeContents(project);
  return {
    id,
    name: nameOf(project),
    contents,
    createdAt,
    isUntrusted,
    savedAt: editedAt,
    revision,
    unfinished,
  };
}

const itemText = memoize((item: object) => JSON.stringify(item));

/** The project as JSON. Only the items that changed are printed again, so saving does not stall typing. */
function textOf(project: Project): string {
  const members = Object.entries(project).flatMap(([key, value]) => {
    const items = Array.isArray(value) && value.map((item) => itemText(item));
    const text = items ? `[${items.join()}]` : JSON.stringify(value);
    return value === undefined ? [] : `"${key}":${text}`;
  });
  return `{${members.join()}}`;
}

export function saveOf(draft: Draft): Save {
  return { entry: entryOf(draft), base: draft.base, text: textOf(draft.history.project) };
}
