import { projectFormat } from "./format.ts";
import type { Project } from "./types.ts";

/** The text of mcp-project.json. Keys follow the format's order, however the project was built. */
export function saveProject(project: Project): string {
  return `${JSON.stringify(projectFormat.encode(project), null, 2)}\n`;
}
