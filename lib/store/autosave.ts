import { get, set } from "idb-keyval";
import { create } from "zustand";
import type { Project } from "../project/types.ts";
import { saveFile } from "./files.ts";
import { PROJECT_KEY, UNREADABLE_KEY } from "./keys.ts";
import { notify } from "./notice.ts";
import { currentProject, useProject } from "./project.ts";

// IndexedDB has room for large projects, but a page that is closing cannot wait for it. So the last
// moment's edits go to localStorage, which writes at once, and are moved over on the next visit.

export const useSaving = create<{ status: "untouched" | "saving" | "saved" | "failed" }>(() => ({
  status: "untouched",
}));

const DELAY_MS = 300;

let unsaved: Project | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

async function save(): Promise<void> {
  const project = currentProject();
  try {
    await set(PROJECT_KEY, JSON.stringify(project));
    if (project !== unsaved) return;
    unsaved = undefined;
    localStorage.removeItem(PROJECT_KEY);
    useSaving.setState({ status: "saved" });
  } catch {
    useSaving.setState({ status: "failed" });
  }
}

function saveSoon(): void {
  unsaved = currentProject();
  if (useSaving.getState().status !== "failed") useSaving.setState({ status: "saving" });
  clearTimeout(timer);
  timer = setTimeout(() => void save(), DELAY_MS);
}

function saveBeforeLeaving(event: Event): void {
  if (!unsaved) return;
  try {
    localStorage.setItem(PROJECT_KEY, JSON.stringify(unsaved));
  } catch {
    // Nowhere to put it in time, so the browser asks before it leaves.
    event.preventDefault();
    void save();
  }
}

async function restore(): Promise<void> {
  const lastMoment = localStorage.getItem(PROJECT_KEY);
  const text = lastMoment ?? (await get<string>(PROJECT_KEY));
  if (text === undefined) return;
  const loaded = (await import("../project/load.ts")).readProject(text);
  if (loaded.ok) {
    useProject.setState({ project: loaded.value });
    if (lastMoment) saveSoon();
    else useSaving.setState({ status: "saved" });
    return;
  }
  notify({
    message: `The project saved in this browser could not be opened. ${loaded.message}`,
    failure: true,
    action: { label: "Save as a file", run: () => saveFile("unreadable-project.json", text) },
  });
  // The next edit overwrites the usual key.
  await set(UNREADABLE_KEY, text);
}

/** Opens the project of the last visit, then saves every edit. */
export async function startAutosave(): Promise<void> {
  await restore().catch(() => useSaving.setState({ status: "failed" }));
  useProject.subscribe(({ project }, previous) => {
    if (project !== previous.project) saveSoon();
  });
  addEventListener("beforeunload", saveBeforeLeaving);
  // Phones close a page without beforeunload.
  document.addEventListener("visibilitychange", saveBeforeLeaving);
}
