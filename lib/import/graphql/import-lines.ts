// Bundlers let a file name those that hold its fragments, in a comment: #import "./user.graphql".
import { fail } from "../../result.ts";
import { decode } from "../../schema/from-json-schema/references.ts";
import type { Note, ReadFile } from "../types.ts";

/** Of a file that another only imports, the operations are not wanted. */
export type GraphqlFile = { path: string; text: string; isImported?: true };

const IMPORT_LINE = /^\uFEFF?# ?import (?:[^"'\n]* from )?["']([^"'\n]+)["']/gm;
// URLs do the path arithmetic. A path that climbs out of the files no longer starts with this.
const FILES = "/files/";

const encoded = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

const alone: ReadFile = () => fail("only one file was given; import them together");

/** The file, and each one that it leads to. */
export function withImportedFiles(
  entry: GraphqlFile,
  readFile = alone,
): { files: GraphqlFile[]; notes: Note[] } {
  const files = [entry];
  const notes: Note[] = [];
  const seen = new Set([entry.path]);
  for (const importer of files) {
    for (const [, named = ""] of importer.text.matchAll(IMPORT_LINE)) {
      const base = `file://${FILES}${encoded(importer.path)}`;
      const { pathname } = new URL(`./${encoded(named)}`, base);
      const path = decode(pathname.slice(FILES.length));
      if (seen.has(path)) continue;
      seen.add(path);
      const read = pathname.startsWith(FILES)
        ? readFile(path)
        : fail("it is outside the imported files");
      if (read.ok) files.push({ path, text: read.value, isImported: true });
      else
        notes.push({
          kind: "skipped",
          where: `#import "${named}"`,
          message: `It was not read: ${read.message}.`,
        });
    }
  }
  return { files, notes };
}
