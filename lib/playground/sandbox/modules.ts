// Loads the project's modules as Node would: each once, after its imports, and only when asked for.
import { databaseEngines } from "../../project/choices.ts";
import { toBase64 } from "../../runtime/core/base64.ts";
import type { Script } from "../messages.ts";
import { claim, openDriver } from "./driver.ts";
import { NeedsDownload, reportAndRethrow } from "./faults.ts";
import { process, show } from "./globals.ts";
import { askPage } from "./page.ts";

type Exports = Record<string, unknown>;
type Factory = (
  require: (from: string) => unknown,
  exports: Exports,
  process: object,
) => () => Promise<void>;
type Module = { imports: string[]; factory: Factory; exports: Exports; evaluated?: Promise<void> };

declare function importScripts(url: string): void;

const OWN_CODE = /^src\/handlers\//;
const HANDLER = /^src\/handlers\/(?!shared\/)/;

/** What a bare import can name. */
export const packages = new Map<string, object>();

const modules = new Map<string, Module>();

function defineModule(path: string, imports: string[], factory: Factory): void {
  if (!modules.has(path)) modules.set(path, { imports, factory, exports: {} });
}
Object.assign(self, { defineModule });

for (const name of [...databaseEngines.map((engine) => `${engine}-driver`), "claim"]) {
  defineModule(`src/runtime/sql/${name}.ts`, [], (_require, exports) => async () => {
    Object.assign(exports, { claim, openDriver, __esModule: true });
  });
}

defineModule("src/runtime/login/account.ts", [], () => {
  throw new NeedsDownload("The page cannot sign in to an API. Enter a token under Settings.");
});

// The page ends a sandbox that does not answer.
defineModule("src/runtime/time-limit.ts", [], (_require, exports) => async () => {
  Object.assign(exports, { withinTime: (test: () => unknown) => test(), __esModule: true });
});

function addScripts(scripts: Script[]): void {
  for (const { paths, text } of scripts) {
    const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    try {
      importScripts(url);
    } catch {
      for (const path of paths) {
        defineModule(path, [], () => {
          throw new NeedsDownload(
            `${path} uses syntax that the sandbox cannot run, such as import.meta, a decorator or a namespace.`,
          );
        });
      }
    }
    URL.revokeObjectURL(url);
  }
}

function requirePackage(from: string, importer: string): object {
  const found = packages.get(from);
  if (found) return found;
  const refuse = (): never => {
    throw new NeedsDownload(
      from.startsWith("node:")
        ? `It imports Node's ${from}.`
        : `It imports ${from}, which the page does not have.`,
    );
  };
  if (OWN_CODE.test(importer)) refuse();
  if (from === "node:util") return { inspect: show };
  // The runtime asks it for nothing but base64.
  if (from === "node:buffer")
    return { Buffer: { from: (bytes: Uint8Array) => ({ toString: () => toBase64(bytes) }) } };
  // The server's own files import what serves HTTP, such as sign-in, and no call here uses it.
  return new Proxy({}, { get: refuse });
}

function requireFor(path: string, { imports }: Module): (from: string) => unknown {
  return (from) => {
    if (!from.startsWith(".")) return requirePackage(from, path);
    const target = new URL(from, `file:///${path}`).pathname.slice(1).replace(/\.js$/, ".ts");
    if (imports.includes(target)) return modules.get(target)?.exports;
    // A dynamic import. Sucrase's wrapper passes on, and so awaits, whatever has this mark.
    const loading = HANDLER.test(target) ? importHandler(target) : importModule(target);
    return Object.assign(loading, { __esModule: true });
  };
}

async function evaluate(path: string, importers: string[]): Promise<Exports> {
  const module = modules.get(path);
  if (!module) throw new Error(`Cannot find the module ${path}.`);
  if (importers.includes(path)) return module.exports;
  module.evaluated ??= (async () => {
    for (const next of module.imports) await evaluate(next, [...importers, path]);
    await module.factory(requireFor(path, module), module.exports, process)();
  })();
  await module.evaluated;
  return module.exports;
}

export async function importModule<Shape = Exports>(path: string): Promise<Shape> {
  if (!modules.has(path)) addScripts(await askPage("scripts", path));
  return (await evaluate(path, [])) as Shape;
}

async function importHandler(path: string): Promise<Exports> {
  const exports = await importModule(path).catch(reportAndRethrow);
  const handler = exports.default;
  if (typeof handler !== "function") return exports;
  const run = async (parameters: unknown[]): Promise<unknown> =>
    (await handler(...parameters)) as unknown;
  return {
    ...exports,
    default: (...parameters: unknown[]) => run(parameters).catch(reportAndRethrow),
  };
}
