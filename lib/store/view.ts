import { create } from "zustand";
import type { Path } from "../schema/types.ts";
import { currentProject, outlineLists, type Selection, useProject } from "./project.ts";

export type Pane = "outline" | "editor" | "code" | "try" | "connect";

type ViewState = {
  /** The one pane that a narrow screen shows. */
  pane: Pane;
  problemsOpen: boolean;
  /** A field on its way to the focus. Whatever hides it unfolds. */
  wanted?: Path;
};

export const useView = create<ViewState>(() => ({ pane: "editor", problemsOpen: false }));

export function select(selection: Selection): void {
  useProject.setState({ selection });
  useView.setState({ pane: "editor" });
}

/** The item whose editor holds a path. */
export function selectionFor([root, index]: Path): Selection {
  const list = outlineLists.find((name) => name === root);
  const item = list && currentProject()[list][Number(index)];
  return item && { list, id: item.id };
}

/** Shows the field at a path, or the nearest one, and focuses it. */
export function reveal(path: Path): void {
  select(selectionFor(path));
  useView.setState({ wanted: [...path] });
}
