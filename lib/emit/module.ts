import { type builders, printer } from "prettier/doc";
import { braces, type Code, type Import, lines, paragraphs, text, ts } from "./code.ts";
import { file, type FileRole, type GeneratedFile } from "./file.ts";

/** A file together with the packages and the project's files that it imports. */
export type Module = GeneratedFile & { imports: readonly string[] };

const PRINT_OPTIONS = { printWidth: 100, tabWidth: 2 };

export function print({ doc }: Code): string {
  return printer.printDocToString(doc, PRINT_OPTIONS).formatted;
}

export const isProjectFile = (from: string): boolean => /^(src|test|scripts)\//.test(from);

/** How the file at `path` names another file of the project in an import. */
export function specifier(path: string, target: string): string {
  const folders = path.split("/").slice(0, -1);
  const parts = target.replace(/\.ts$/, ".js").split("/");
  while (folders.length > 0 && folders[0] === parts[0]) {
    folders.shift();
    parts.shift();
  }
  return (folders.length > 0 ? "../".repeat(folders.length) : "./") + parts.join("/");
}

export function module(
  path: string,
  body: Code,
  role?: FileRole,
  ownerId?: string,
  header?: Code,
): Module {
  const imports = gatherImports(body.doc);
  imports.delete(path);
  const printModule = (): string =>
    `${print(paragraphs([lines([header, importStatements(path, imports)]), body]))}\n`;
  return { ...file(path, printModule, role, ownerId), imports: [...imports.keys()] };
}

function gatherImports(doc: builders.Doc): Map<string, Map<string, Import>> {
  const imports = new Map<string, Map<string, Import>>();
  // Prettier's traverseDoc takes several times as long.
  function visit(node: builders.Doc): void {
    if (typeof node === "string") return;
    if (Array.isArray(node)) return node.forEach(visit);
    if (node.type === "group" || node.type === "indent") return visit(node.contents);
    if (node.type !== "label") return;
    const entry = node.label as Import;
    const names = imports.get(entry.from) ?? new Map<string, Import>();
    if (entry.kind !== "type" || !names.has(entry.name)) names.set(entry.name, entry);
    imports.set(entry.from, names);
  }
  visit(doc);
  return imports;
}

function importStatements(path: string, imports: Map<string, Map<string, Import>>): Code {
  const statements = [...imports].map(([from, names]) => {
    const source = isProjectFile(from) ? specifier(path, from) : from;
    return {
      order: (isProjectFile(from) ? "1" : "0") + source,
      code: importStatement([...names.values()], text(source)),
    };
  });
  return lines(statements.sort((a, b) => (a.order < b.order ? -1 : 1)).map(({ code }) => code));
}

function importStatement(names: Import[], source: Code): Code {
  const nameOf = ({ name }: Import): Code => ({ doc: name });
  const namespace = names.find(({ kind }) => kind === "namespace");
  if (namespace) return ts`import * as ${nameOf(namespace)} from ${source};`;
  const sorted = names.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  if (sorted.every(({ kind }) => kind === "type"))
    return ts`import type ${braces(sorted.map(nameOf))} from ${source};`;
  const bindings = sorted.map((entry) =>
    entry.kind === "type" ? ts`type ${nameOf(entry)}` : nameOf(entry),
  );
  return ts`import ${braces(bindings)} from ${source};`;
}

/**
 * For a file that covers the whole project, and so would be rebuilt on every edit. It is built only
 * when it is read, so it may import only files that something else brings in.
 */
export function lazyModule(path: string, body: () => Code): Module {
  return { ...file(path, () => module(path, body()).text()), imports: [] };
}
