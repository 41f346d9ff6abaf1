// Opening and switching projects. Nothing here replaces one: each keeps its place in the database.
import { create } from "zustand";
import { exampleProject } from "../../project/starters/example.ts";
import type { Project } from "../../project/types.ts";
import { loadGraphqlFor } from "../load-graphql.ts";
import { noteAncestors } from "./ancestors.ts";
import { markEdited, openDraft, saveNow, show } from "./autosave.ts";
import { addDraft, type Draft, draftOf, entryOf, isKept, unsavedDrafts } from "./drafts.ts";
import { labelAmong, type Named } from "./labels.ts";
import { notify, reportFailure } from "../screen/notice.ts";
import { saveFile } from "../transfer/save-file.ts";
import { type Entry, isSameRevision, read, readEntries, type Save } from "./database.ts";

type Projects = {
  /** The latest first, deleted ones included. */
  entries: Entry[];
  /** The example that was opened for want of a project, until its welcome is dismissed. */
  welcomeId?: string;
};

export const useProjects = create<Projects>(() => ({ entries: [] }));

export const labelOf = (entry: Named): string => labelAmong(entry, useProjects.getState().entries);

export async function listProjects(): Promise<Entry[]> {
  const saved = await readEntries().catch(() => []);
  const byId = new Map([...saved, ...unsavedDrafts().map(entryOf)].map((each) => [each.id, each]));
  const entries = [...byId.values()].sort((a, b) => b.savedAt - a.savedAt);
  useProjects.setState({ entries });
  return entries;
}

/** A save that this release cannot read is offered as a file. It gets no draft, so nothing writes to it. */
export async function readSave({ entry, text }: Save): Promise<Project | undefined> {
  const loaded = (await import("../../project/load/load.ts")).readProject(text);
  if (loaded.ok) return loadGraphqlFor(loaded.value).then(() => loaded.value);
  notify({
    message: `${entry.name} stays saved in this browser, but could not be opened. ${loaded.message}`,
    failure: true,
    action: { label: "Save as a file", run: () => saveFile("unreadable-project.json", text) },
  });
  return undefined;
}

async function draftFor(id: string): Promise<Draft | undefined> {
  const held = draftOf(id);
  if (held?.unsaved) return held;
  const saved = await read(id);
  if (held && isSameRevision(saved.entry.revision, held.base)) {
    return Object.assign(held, { deleted: saved.entry.deleted });
  }
  const project = await readSave(saved);
  return project && addDraft(project, saved.entry, saved.entry.revision);
}

export async function switchProject({ id, name }: Pick<Entry, "id" | "name">): Promise<void> {
  if (id === openDraft()?.id) return;
  try {
    const draft = await draftFor(id);
    if (draft) show(draft);
    await listProjects();
  } catch (cause) {
    reportFailure(`${name} could not be opened`, cause);
  }
}

/** Opens the wanted project, else the latest. With none that opens, the example, which an edit saves. */
export async function openLatest(wantedId?: string | null): Promise<void> {
  const before = openDraft();
  const kept = (await listProjects()).filter(({ deleted }) => !deleted);
  const entry = kept.find(({ id }) => id === wantedId) ?? kept[0];
  if (entry) await switchProject(entry);
  if (openDraft() !== before) return;
  const example = addDraft(exampleProject);
  show(example);
  useProjects.setState({ welcomeId: example.id });
}

/** Adds a project beside the others, and shows it. */
export function openProject(
  project: Project,
  message: string,
  { isUntrusted }: Pick<Entry, "isUntrusted"> = {},
): void {
  const before = openDraft();
  const draft = Object.assign(addDraft(project), { isUntrusted });
  show(draft);
  markEdited(draft);
  void saveNow().then(listProjects);
  noteAncestors(project);
  if (!before || !isKept(before)) return notify({ message });
  const name = labelOf(entryOf(before));
  notify({
    message: `${message}. ${name} is in the project menu.`,
    action: { label: "Go back", run: () => void switchProject({ id: before.id, name }) },
  });
}

export function markOpenProject(mark: Pick<Entry, "isUntrusted">): void {
  const draft = openDraft();
  if (draft) markEdited(Object.assign(draft, mark));
}
