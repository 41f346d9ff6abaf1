import { nameOf } from "./module.ts";
import { renameVariable, rewrite } from "./syntax.ts";

/** A file of the generated project, such as "src/schemas/Order.ts", that has a new name and new exports. */
export type Move = { from: string; to: string; names: ReadonlyMap<string, string> };

/** How own code, which stands two folders below src, names a file of the project. */
export const specifierOf = (path: string): string => path.replace(/^src(.*)\.ts$/, "../..$1.js");

/** Points a handler's imports at files that moved. A name that is not free is imported under the old one. */
export function withImportsMoved(code: string, moves: readonly Move[]): string {
  if (!moves.some(({ from }) => code.includes(specifierOf(from)))) return code;
  return rewrite(code, (syntax) => {
    for (const statement of syntax.program.body) {
      if (!("source" in statement) || !statement.source) continue;
      const { source } = statement;
      const move = moves.find(({ from }) => source.value === specifierOf(from));
      if (!move) continue;
      const quote = code.charAt(source.start ?? 0);
      syntax.replace(source, quote + specifierOf(move.to) + quote);
      for (const specifier of ("specifiers" in statement && statement.specifiers) || []) {
        const isImport = specifier.type === "ImportSpecifier";
        if (!isImport && specifier.type !== "ExportSpecifier") continue;
        const [theirs, ours] = isImport
          ? [specifier.imported, specifier.local]
          : [specifier.local, specifier.exported];
        const [from, to] = [nameOf(theirs), move.names.get(nameOf(theirs))];
        if (to === undefined || to === from) continue;
        const keepsName =
          theirs.start === ours.start &&
          !(isImport && renameVariable(syntax, syntax.program, theirs, from, to));
        if (nameOf(ours) === to) syntax.replace({ ...specifier, start: theirs.start }, to);
        else syntax.replace(theirs, keepsName ? `${to} as ${from}` : to);
      }
    }
  });
}
