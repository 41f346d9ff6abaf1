import { fail, ok, type Result } from "../../result.ts";
import { isGraphql } from "../graphql/sniff.ts";
import { isEntry } from "./kinds.ts";
import { readGraphqlImport, readImport } from "../read.ts";
import type { Import, ImportInput } from "../types.ts";

/** The files that are a whole description and not a part of one, the likeliest first. */
export function entriesOf(files: ReadonlyMap<string, string>): string[] {
  const rank = (path: string): number =>
    path.split("/").length * 2 - Number(/(^|\/)(openapi|swagger)\.\w+$/i.test(path));
  return [...files]
    .filter(([, text]) => isEntry(text))
    .map(([path]) => path)
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

/** Reads a description that is split over files, given by path with forward slashes. */
export function readFolder(
  files: ReadonlyMap<string, string>,
  entry?: string,
  graphql?: ImportInput["graphql"],
): Result<Import> {
  const entries = files.size === 1 ? [...files.keys()] : entriesOf(files);
  const path = entry ?? entries[0];
  const text = path === undefined ? undefined : files.get(path);
  if (path === undefined || text === undefined) {
    // Operations, their fragments and their schema make one description together.
    const parts = [...files].flatMap(([path, text]) =>
      isGraphql(text, path) ? { path, text } : [],
    );
    if (parts.length > 0) return readGraphqlImport(parts, graphql);
    return fail(
      "None of these files is an OpenAPI or Swagger description, GraphQL or a Postman collection.",
    );
  }
  const read = readImport({
    text,
    path,
    graphql,
    readFile(other) {
      const found = files.get(other);
      return found === undefined
        ? fail("it is not among the imported files; import the folder that holds both")
        : ok(found);
    },
  });
  if (!read.ok) return fail(`${path}: ${read.message}`);
  if (entry !== undefined || entries.length === 1) return read;

  const message = `The files hold ${entries.length} descriptions, and this is the one that was read.`;
  const note = { kind: "skipped", where: path, message } as const;
  return ok({
    summarise(options) {
      const summary = read.value.summarise(options);
      return { ...summary, notes: [note, ...summary.notes] };
    },
    build(options) {
      const built = read.value.build(options);
      return built.ok ? ok({ ...built.value, notes: [note, ...built.value.notes] }) : built;
    },
  });
}
