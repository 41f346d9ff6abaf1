import { limits } from "../../limits.ts";
import { PROJECT_FILE } from "../../project/choices.ts";
import { FILE_TOO_LARGE, readProject } from "../../project/load/load.ts";
import type { Project } from "../../project/types.ts";
import { fail, type Result } from "../../result.ts";
import { isDescriptionPath, isZip } from "./kinds.ts";
import { decodeText } from "./text.ts";

// At the top or in one folder, as a download has it.
function isProjectPath(path: string): boolean {
  const parts = path.split("/");
  return parts.length <= 2 && parts.at(-1) === PROJECT_FILE && isDescriptionPath(path);
}

/** Reads an mcp-project.json, or the one in a downloaded zip. Nothing else in a zip is unpacked. */
export async function readProjectFile(file: Blob): Promise<Result<Project>> {
  if (file.size > limits.fileBytes) return fail(FILE_TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!isZip(bytes)) {
    const text = decodeText(bytes, "The file");
    return text.ok ? readProject(text.value) : text;
  }
  const found = await (await import("./zip.ts")).readZip(bytes, isProjectPath);
  if (!found.ok) return found;
  const [text, another] = found.value.values();
  if (text === undefined) return fail(`The zip holds no ${PROJECT_FILE}.`);
  if (another === undefined) return readProject(text);
  return fail(`The zip holds several projects: ${[...found.value.keys()].join(", ")}. Open one.`);
}
