import { BookOpen, ChevronsUpDown, FilePlus2, FolderOpen, Save } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { PROJECT_FILE } from "@/lib/project/choices.ts";
import { emptyProject } from "@/lib/project/empty.ts";
import { exampleProject } from "@/lib/project/example.ts";
import { openProject, openProjectFile, saveProjectFile } from "@/lib/store/files.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { reveal } from "@/lib/store/view.ts";
import { type Action, Menu } from "../ui/menu.tsx";
import { shortcut } from "./shortcuts.ts";

function newProject(): void {
  openProject(emptyProject(), "Started a new project");
  reveal(["server", "name"]);
}

export function ProjectMenu(): ReactNode {
  const name = useValue<string>(["server", "name"]) || "Unnamed server";
  const picker = useRef<HTMLInputElement>(null);
  const actions: Action[] = [
    { label: "Open a project file…", icon: FolderOpen, run: () => picker.current?.click() },
    {
      label: `Save ${PROJECT_FILE}`,
      icon: Save,
      shortcut: shortcut("S"),
      run: () => void saveProjectFile(),
    },
    { label: "New project", icon: FilePlus2, startsGroup: true, run: newProject },
    {
      label: "Load the example",
      icon: BookOpen,
      run: () => openProject(exampleProject, "Loaded the example"),
    },
  ];
  return (
    <>
      <Menu actions={actions} align="start">
        <button
          type="button"
          aria-label={`Project: ${name}`}
          className="button button-quiet h-8 min-w-0 shrink text-ink"
        >
          <span className="truncate">{name}</span>
          <ChevronsUpDown className="size-3.5 text-muted" />
        </button>
      </Menu>
      <button type="button" className="button button-quiet h-8 max-lg:hidden" onClick={newProject}>
        <FilePlus2 className="size-3.5" />
        New project
      </button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        aria-label="Project file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void openProjectFile(file);
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
      />
    </>
  );
}
