import { PROJECT_FILE } from "../project/choices.ts";
import type { Project } from "../project/types.ts";
import { reportFailure } from "./notice.ts";
import { currentProject } from "./project.ts";
import { openProject } from "./projects.ts";
import { runWorker } from "./run-worker.ts";
import { saveFile } from "./save-file.ts";
import type { Zipped } from "./zip.worker.ts";

export async function saveProjectFile(project: Project = currentProject()): Promise<void> {
  try {
    const { saveProject } = await import("../project/save.ts");
    saveFile(PROJECT_FILE, saveProject(project));
  } catch (cause) {
    reportFailure(`${PROJECT_FILE} could not be saved`, cause);
  }
}

export async function openProjectFile(file: File): Promise<void> {
  const failure = `${file.name} was not opened`;
  try {
    const loaded = await (await import("../import/project-file.ts")).readProjectFile(file);
    if (!loaded.ok) return reportFailure(failure, loaded.message);
    openProject(loaded.value, `Opened ${file.name}`);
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
