// Turns the generated files into scripts for the sandbox. sandbox/modules.ts is the other half.
import { transform } from "sucrase";
import type { GeneratedFile } from "../emit/file.ts";
import { memoize } from "../memo.ts";
import { resolveImport } from "../source/own-code.ts";
import { isErased } from "../source/scope.ts";
import { nodesIn, programOf } from "../source/syntax.ts";
import type { Script } from "./messages.ts";

type Transpiled = { source: string; code: string; imports: string[] };

/** Sucrase writes a static import as a statement of one of these two shapes, and wraps a dynamic one. */
const STATIC_IMPORT = /(?:\bvar _\w* = |(?<=(?:^|;|\*\/) *))require\('(\.[^'\n]*)'\);/gm;
const SLICE_MS = 30;

export const sourcesOf = memoize(
  (files: readonly GeneratedFile[]): ReadonlyMap<string, GeneratedFile> =>
    new Map(
      files.filter(({ path }) => /^src\/.*\.ts$/.test(path)).map((file) => [file.path, file]),
    ),
);

const isOwnCode = (path: string): boolean => path.startsWith("src/handlers/");

const transpiled = new Map<string, Transpiled>();

function transpile(file: GeneratedFile): Transpiled {
  const source = file.text();
  const known = transpiled.get(file.path);
  if (known?.source === source) return known;
  // Every line stays where it is, so a stack names the lines that the editor shows.
  const { code } = transform(source, {
    transforms: ["typescript", "imports"],
    disableESTransforms: true,
    filePath: file.path,
  });
  // Sucrase drops a namespace with its values. Left as written, the sandbox says that it cannot run it.
  const isKept = isOwnCode(file.path) && hasNamespace(source);
  const fresh = { source, code: isKept ? source : code, imports: importsOf(file.path, code) };
  transpiled.set(file.path, fresh);
  return fresh;
}

function hasNamespace(source: string): boolean {
  const program = programOf(source);
  const nodes = program ? nodesIn(program, (node) => !isErased(node)) : [];
  return nodes.some((node) => node.type === "TSModuleDeclaration" && !isErased(node));
}

function importsOf(path: string, code: string): string[] {
  const folder = path.slice(0, path.lastIndexOf("/"));
  return [...code.matchAll(STATIC_IMPORT)].flatMap(
    ([, from = ""]) => resolveImport(folder, from) ?? [],
  );
}

/** Scripts for the modules at `paths` and all that they import, less `sent`, to which they are added. */
export async function scriptsFor(
  files: readonly GeneratedFile[],
  paths: string[],
  sent: Set<string>,
): Promise<Script[]> {
  const sources = sourcesOf(files);
  const generated: Script = { paths: [], text: "" };
  const own: Script[] = [];
  const wanted = new Set(paths);
  let sliceStart = performance.now();
  for (const path of wanted) {
    const file = sources.get(path);
    if (!file || sent.has(path)) continue;
    const { code, imports: mentioned } = transpile(file);
    const imports = mentioned.filter((each) => sources.has(each));
    for (const next of imports) wanted.add(next);
    const text = `defineModule(${JSON.stringify(path)}, ${JSON.stringify(imports)}, (require, exports, process) => async () => {${code}\n});\n`;
    if (isOwnCode(path)) {
      own.push({ paths: [path], text: `${text}//# sourceURL=${path}` });
    } else {
      generated.paths.push(path);
      generated.text += text;
    }
    if (performance.now() - sliceStart > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      sliceStart = performance.now();
    }
  }
  for (const path of wanted) sent.add(path);
  return generated.paths.length > 0 ? [generated, ...own] : own;
}
