import { exampleProject } from "../../project/starters/example.ts";
import type { Project, Tool } from "../../project/types.ts";

/** A copy of a project with one change made to it. */
export function changed(project: Project, change: (copy: Project) => unknown): Project {
  const copy = structuredClone(project);
  change(copy);
  return copy;
}

/** A tool like the example's first, whose handler is still to be written. */
export function unwrittenTool(id: string, name: string): Tool {
  return { ...structuredClone(exampleProject.tools[0] as Tool), id, name, code: undefined };
}
