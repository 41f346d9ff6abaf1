import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { decodeText } from "../import/sources/text.ts";
import type { ReadFile } from "../import/types.ts";
import { limits } from "../limits.ts";
import { FILE_TOO_LARGE } from "../project/load/load.ts";
import { fail, ok } from "../result.ts";
import { causeOf, Failure } from "./failure.ts";

export function readBytes(path: string): Buffer {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Failure(`${path} is a folder. Name the file in it.`);
  if (stats.size > limits.fileBytes) throw new Failure(`${path}: ${FILE_TOO_LARGE}`);
  return readFileSync(path);
}

export function textOf(bytes: Buffer, path: string): string {
  const text = decodeText(bytes, path);
  if (!text.ok) throw new Failure(text.message);
  return text.value;
}

/** Reads what a description refers to, below its own folder or the current one and nowhere else. */
export function filesBeside(entry: string): ReadFile {
  const folders = [dirname(resolve(entry)), process.cwd()];
  const outside = fail("it is outside both the description's folder and the current one");
  return (stated) => {
    const path = resolve("/", stated);
    try {
      if (!folders.some((folder) => holds(folder, path))) return outside;
      // A symbolic link may lead out again.
      const real = realpathSync(path);
      if (!folders.some((folder) => holds(realpathSync(folder), real))) return outside;
      return statSync(real).isFile() ? ok(textOf(readBytes(real), path)) : fail("it is not a file");
    } catch (error) {
      return fail(causeOf(error));
    }
  };
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
