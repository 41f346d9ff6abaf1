// What both a menu or button and the command palette offer.
import {
  BookOpen,
  BookText,
  CircleHelp,
  Copy,
  FilePlus2,
  FolderOpen,
  Library,
  Link2,
  Monitor,
  Moon,
  Save,
  Server,
  Sun,
  Trash2,
} from "lucide-react";
import { MANUAL } from "@/lib/manual.ts";
import { PROJECT_FILE } from "@/lib/project/choices.ts";
import { emptyProject } from "@/lib/project/starters/empty.ts";
import { openDraft } from "@/lib/store/saving/autosave.ts";
import { entryOf, isKept } from "@/lib/store/saving/drafts.ts";
import { saveProjectFile } from "@/lib/store/transfer/files.ts";
import { currentProject } from "@/lib/store/project.ts";
import { labelOf, openProject, switchProject } from "@/lib/store/saving/projects.ts";
import type { Entry } from "@/lib/store/saving/database.ts";
import { chooseTheme, type Theme } from "@/lib/store/screen/theme.ts";
import { deleteProject } from "@/lib/store/saving/trash.ts";
import { reveal, showDialog } from "@/lib/store/screen/view.ts";
import type { Action } from "../ui/action.ts";
import { pickProjectFile, shortcut } from "./shortcuts.ts";

export const share: Action = {
  label: "Share a link…",
  icon: Link2,
  keywords: "export send url",
  run: () => showDialog("share"),
};

export const guide: Action = {
  label: "Tool, resource or prompt?",
  icon: CircleHelp,
  keywords: "help",
  run: () => showDialog("guide"),
};

export const starters: Action = {
  label: "New from a starter…",
  icon: BookOpen,
  keywords: "template example",
  run: () => showDialog("starters"),
};

export const manual: Action = {
  label: "Open the manual",
  icon: BookText,
  keywords: "help docs documentation guide keyboard shortcuts",
  run: () => void open(MANUAL),
};

function openToName(...opened: Parameters<typeof openProject>): void {
  openProject(...opened);
  reveal(["server", "name"]);
}

export const newProject = (): void => openToName(emptyProject(), "Started a new project");

export const switchAction = (entry: Entry): Action => ({
  id: entry.id,
  label: labelOf(entry),
  icon: Server,
  run: () => void switchProject(entry),
});

export function projectActions(): Action[] {
  const draft = openDraft();
  return [
    { label: "All projects…", icon: Library, run: () => showDialog("projects") },
    { label: "New project", icon: FilePlus2, startsGroup: true, run: newProject },
    starters,
    {
      label: "Open a project file or zip…",
      icon: FolderOpen,
      shortcut: shortcut("O"),
      run: pickProjectFile,
    },
    { label: "Update existing project…", icon: FolderOpen, run: () => showDialog("update") },
    {
      label: `Save ${PROJECT_FILE}`,
      icon: Save,
      keywords: "export file",
      shortcut: shortcut("S"),
      startsGroup: true,
      run: () => void saveProjectFile(),
    },
    share,
    {
      label: "Duplicate this project",
      icon: Copy,
      keywords: "copy",
      run: () => openToName(currentProject(), "Made a duplicate", draft),
    },
    {
      label: "Delete this project",
      icon: Trash2,
      keywords: "remove",
      disabled: !draft || !isKept(draft),
      run: () => draft && void deleteProject(entryOf(draft)),
    },
  ];
}

const themes = [
  { theme: "system", label: "System", icon: Monitor },
  { theme: "light", label: "Light", icon: Sun },
  { theme: "dark", label: "Dark", icon: Moon },
] as const;

export const themeActions = (chosen: Theme): Action[] =>
  themes.map(({ theme, ...action }) => ({
    ...action,
    checked: theme === chosen,
    run: () => chooseTheme(theme),
  }));
