// Bundled into public/monaco by scripts/page.ts. It is Monaco's TypeScript worker, with the
// declarations of Zod and Node built in, so that they never pass through the page.
// @ts-expect-error Monaco ships no types for its workers.
import * as worker from "monaco-editor/languages/features/typescript/ts.worker";

declare const EDITOR_TYPES: Record<string, string>;

type Diagnostic = { code: number; start: number; length: number };
type Specifier = { text: string };
type Program = {
  getSourceFiles(): { fileName: string; imports: Specifier[] }[];
  getTypeChecker(): { getSymbolAtLocation(node: Specifier): unknown };
};

const Base = worker.TypeScriptWorker as new (
  context: unknown,
  options: unknown,
) => {
  _getScriptText(name: string): string | undefined;
  getScriptFileNames(): string[];
  getSemanticDiagnostics(name: string): Promise<Diagnostic[]>;
  getLanguageService(): { getProgram(): Program };
};

const declarations = new Map(Object.entries(EDITOR_TYPES));

const MODULE_NOT_FOUND = 2307;
/** What TypeScript says of values that it could not infer, such as a callback's parameters. */
const NOT_INFERRED = new Set([2347, 7006, 7019, 7031, 7053, 18046]);

const isPackage = (specifier: string): boolean => !/^(\.|node:)/.test(specifier);

class HandlerWorker extends Base {
  override _getScriptText(name: string): string | undefined {
    return declarations.get(name) ?? super._getScriptText(name);
  }

  override getScriptFileNames(): string[] {
    return [...super.getScriptFileNames(), "file:///node_modules/@types/node/index.d.ts"];
  }

  /** Other packages' types are not here, so errors that only their absence causes are held back. */
  override async getSemanticDiagnostics(name: string): Promise<Diagnostic[]> {
    const diagnostics = await super.getSemanticDiagnostics(name);
    const text = this._getScriptText(name) ?? "";
    const program = this.getLanguageService().getProgram();
    const usesUntyped = program
      .getSourceFiles()
      .filter(({ fileName }) => fileName.startsWith("file:///src/handlers/"))
      .flatMap(({ imports }) => imports)
      .some(
        (specifier) =>
          isPackage(specifier.text) && !program.getTypeChecker().getSymbolAtLocation(specifier),
      );
    return diagnostics.filter(({ code, start, length }) =>
      code === MODULE_NOT_FOUND
        ? !isPackage(text.slice(start + 1, start + length - 1))
        : !(usesUntyped && NOT_INFERRED.has(code)),
    );
  }
}

self.onmessage = () =>
  worker.initialize((context: unknown, options: unknown) => new HandlerWorker(context, options));
