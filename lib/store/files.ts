import { PROJECT_FILE } from "../project/choices.ts";
import type { Project } from "../project/types.ts";
import { limits } from "../limits.ts";
import { offerUndo, reportFailure } from "./notice.ts";
import { currentProject, replaceProject } from "./project.ts";
import { runWorker } from "./run-worker.ts";
import type { Zipped } from "./zip.worker.ts";

export function saveFile(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Some browsers read the blob only after they have asked where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function saveProjectFile(): Promise<void> {
  try {
    const { saveProject } = await import("../project/save.ts");
    saveFile(PROJECT_FILE, saveProject(currentProject()));
  } catch (cause) {
    reportFailure(`${PROJECT_FILE} could not be saved`, cause);
  }
}

export function openProject(project: Project, message: string): void {
  const before = currentProject();
  replaceProject(project);
  if (project !== before) offerUndo(message);
}

export async function openProjectFile(file: File): Promise<void> {
  const failure = `${file.name} was not opened`;
  if (file.size > limits.fileBytes) {
    return reportFailure(failure, `it is over the limit of ${limits.fileBytes / 2 ** 20} MB.`);
  }
  try {
    const { readProject } = await import("../project/load.ts");
    const loaded = readProject(await file.text());
    if (loaded.ok) openProject(loaded.value, `Opened ${file.name}`);
    else reportFailure(failure, loaded.message);
  } catch (cause) {
    reportFailure(failure, cause);
  }
}

export async function downloadZip(): Promise<void> {
  try {
    const { name, bytes } = await runWorker<Zipped>("zip", currentProject());
    saveFile(name, bytes);
  } catch (cause) {
    reportFailure("The download could not be made", cause);
  }
}
