import type { GeneratedFile } from "../emit/file.ts";
import { withContractImport } from "../source/own-code.ts";

const HANDLER_PATH = /^src\/handlers\/((?:tools|resources|prompts)\/.*?\.ts)(?:(?:\.\d+)?\.old)?$/;

/** A file's text as it reads at a path: a handler's type import follows its name. */
export function asHandlerAt(file: GeneratedFile, text: string, path: string): string {
  const name = file.role === "handler" ? HANDLER_PATH.exec(path)?.[1] : undefined;
  return name ? withContractImport(text, `src/${name}`) : text;
}
