import { PROJECT_FILE } from "../../project/choices.ts";
import type { Project } from "../../project/types.ts";
import { noteAncestors } from "../saving/ancestors.ts";
import { dismiss, notifyUntilEdit, reportFailure } from "../screen/notice.ts";
import { currentProject } from "../project.ts";
import { saveFile } from "./save-file.ts";
import { showOutput } from "../screen/view.ts";
import { zip } from "./zipper.ts";

export async function saveProjectFile(project: Project = currentProject()): Promise<void> {
  try {
    const { saveProject } = await import("../../project/format/save.ts");
    saveFile(PROJECT_FILE, saveProject(project));
    if (project === currentProject()) noteAncestors(project);
  } catch (cause) {
    reportFailure(`${PROJECT_FILE} could not be saved`, cause);
  }
}

export async function openProjectFile(file: File): Promise<void> {
  const failure = `${file.name} was not opened`;
  try {
    const loaded = await (
      await import("../../import/sources/project-file.ts")
    ).readProjectFile(file);
    if (!loaded.ok) return reportFailure(failure, loaded.message);
    const { withEdits } = await import("./opening.ts");
    (await withEdits(loaded.value, [{ path: file.name, blob: file }], file.name)).show();
  } catch (cause) {
    reportFailure(failure, cause);
  }
}

export async function downloadZip(): Promise<void> {
  if (currentProject().databases)
    await (await import("../databases/load-checking.ts")).queriesChecked();
  const project = currentProject();
  noteAncestors(project);
  const zipped = await zip(project);
  if (!zipped.ok) return reportFailure("The download could not be made", zipped.message);
  const { name, bytes, steps } = zipped.value;
  saveFile(name, bytes);
  const notice = {
    message: `Downloaded ${name}`,
    steps,
    stays: true,
    action: {
      label: "Show my host's configuration",
      run() {
        dismiss(notice);
        showOutput("connect");
      },
    },
  };
  notifyUntilEdit(notice);
}
