import type { GeneratedFile } from "../emit/file.ts";
import { readModule } from "../source/module.ts";
import { resolveImport } from "../source/own-code.ts";
import type { Source } from "./settle.ts";

/** A file's new path, and the new name of each export that was named after it. */
type Rename = { path: string; names: () => [from: string, to: string][] };

export type Renames = {
  /** Own code at a path, with its imports of renamed files brought up to date. */
  follow(code: string, path: string): string;
  /** The design's code at a path, as it read before those files were renamed. */
  undo(code: string, path: string): string;
};

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));

/** The files that a module's relative imports name, with the names that it takes from each. */
export function importedFiles(code: string, path: string): [string, string[]][] {
  return readModule(code).imports.flatMap(({ specifier, names }): [string, string[]][] => {
    const file = resolveImport(folderOf(path), specifier);
    return file ? [[file, names.map(({ imported }) => imported)]] : [];
  });
}

/** A generated module exports the same things in the same order, whatever its name. */
function renamedExports(file: GeneratedFile, { text }: Source): [string, string][] {
  if (file.role !== "definition" || !text) return [];
  const [was = [], now = []] = [text, file.text()].map((code) => [
    ...(readModule(code).exports ?? []),
  ]);
  if (was.length !== now.length) return [];
  return was.flatMap((name, index): [string, string][] =>
    now.includes(name) ? [] : [[name, now[index] ?? name]],
  );
}

/** Changes import statements only: a renamed export keeps its old name in the code, as an alias. */
function rewrite(
  code: string,
  path: string,
  renames: ReadonlyMap<string, Rename>,
  unaliased: [string, string][] = [],
): string {
  if (renames.size === 0) return code;
  const edits: [start: number, end: number, text: string][] = [];
  for (const { specifier, start, end, names } of readModule(code).imports) {
    const rename = renames.get(resolveImport(folderOf(path), specifier) ?? "");
    if (!rename) continue;
    const name = rename.path.slice(folderOf(rename.path).length + 1).replace(/\.ts$/, ".js");
    edits.push([start + 1, end - 1, `${folderOf(specifier)}/${name}`]);
    const exports = new Map(rename.names());
    for (const { imported, local, span } of names) {
      const next = exports.get(imported);
      if (!next) continue;
      if (imported === local) unaliased.push([`${next} as ${local}`, next], [local, next]);
      edits.push([...span, next === local ? local : `${next} as ${local}`]);
    }
  }
  return edits
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, end, part]) => text.slice(0, start) + part + text.slice(end), code);
}

export function renamesOf(sources: ReadonlyMap<GeneratedFile, Source>): Renames {
  const [forth, back] = [new Map<string, Rename>(), new Map<string, Rename>()];
  for (const [file, source] of sources) {
    if (source.path === file.path || folderOf(source.path) !== folderOf(file.path)) continue;
    const names = (): [string, string][] => renamedExports(file, source);
    forth.set(source.path, { path: file.path, names });
    if (!source.path.endsWith(".ts")) continue;
    back.set(file.path, { path: source.path, names: () => names().map(([a, b]) => [b, a]) });
  }
  return {
    follow: (code, path) => rewrite(code, path, forth),
    undo(code, path) {
      // The form renames an API's constant throughout the code, where it can.
      const words: [string, string][] = [];
      const rewritten = rewrite(code, path, back, words);
      return words.reduce((text, [from, to]) => text.replaceAll(from, () => to), rewritten);
    },
  };
}
