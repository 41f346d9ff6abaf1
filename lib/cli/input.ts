import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { limits } from "../limits.ts";
import { FILE_TOO_LARGE, readProject } from "../project/load.ts";
import type { Project, Target } from "../project/types.ts";
import { Failure } from "./failure.ts";

export type InputOptions = { target?: Target };

export type Input = {
  project: Project;
  /** The text of the project file that the project was made from, if there was one. */
  projectText?: string;
};

/** What `generate` and `check` work on. */
export function readInput(path: string, { target }: InputOptions): Input {
  const text = readText(path);
  const loaded = readProject(text);
  if (!loaded.ok) throw new Failure(`${path}: ${loaded.message}`);
  const project = loaded.value;
  return {
    project: target ? { ...project, server: { ...project.server, target } } : project,
    projectText: text,
  };
}

function readText(path: string): string {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Failure(`${path} is a folder. Name the project file in it.`);
  if (stats.size > limits.fileBytes) throw new Failure(`${path}: ${FILE_TOO_LARGE}`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Failure(`${path} is not UTF-8 text. Save it as UTF-8.`);
  return bytes.toString();
}
