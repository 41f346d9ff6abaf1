import type { GeneratedFile } from "../emit/file.ts";
import { listedTool } from "../emit/listing.ts";
import { memoize } from "../memo.ts";
import { schemasFor } from "../plan/schemas.ts";
import type { Project, Tool } from "../project/types.ts";
import type { NamedSchema } from "../schema/types.ts";
import type { Sandbox } from "./sandbox.ts";
import { scriptsFor } from "./scripts.ts";

/** Few enough that the sandbox stays responsive, and so is not taken for an endless loop. */
const BATCH = 40;

// A tool's file is the same object until the tool changes, so an edit lists only that tool again.
const entryOf = memoize(
  (_file: GeneratedFile, _schemas: Project["schemas"]): { json?: string } => ({}),
);

const compiledEntry = memoize((tool: Tool, schemas: readonly NamedSchema[]): { json?: string } => ({
  json: JSON.stringify(listedTool(tool, schemas)),
}));

/**
 * The list's entries as JSON, for the tool with this name or for all. Loading every tool's file takes
 * seconds, so a whole list has the compiler's entries, which hold the same but for the order of a
 * schema's keywords. A tool that is called is listed from its file.
 */
export async function listTools(
  { sandbox, sent }: { sandbox: Sandbox; sent: Set<string> },
  project: Project,
  files: readonly GeneratedFile[],
  only?: string,
): Promise<string[]> {
  const definitions = new Map(
    files.filter(({ role }) => role === "definition").map((file) => [file.ownerId, file]),
  );
  const tools = project.tools.flatMap((tool) => {
    const { id, name } = tool;
    const file = (only ?? name) === name && definitions.get(id);
    if (!file) return [];
    const entry =
      only === undefined
        ? compiledEntry(tool, schemasFor(tool, project.schemas))
        : entryOf(file, project.schemas);
    return { name, path: file.path, entry };
  });
  const unknown = tools.filter(({ entry }) => entry.json === undefined);
  const listing: Promise<void>[] = [];
  for (let start = 0; start < unknown.length && !sandbox.isStopped; start += BATCH) {
    const batch = unknown.slice(start, start + BATCH);
    const paths = ["src/server.ts", "src/runtime/listing.ts", ...batch.map(({ path }) => path)];
    const scripts = await scriptsFor(files, paths, sent);
    // Not awaited, so that the page prepares the next batch while the sandbox lists this one.
    const listed = sandbox
      .call("listTools", { names: batch.map(({ name }) => name), scripts })
      .then((entries) => batch.forEach(({ entry }, index) => (entry.json = entries[index])));
    listed.catch(() => {});
    listing.push(listed);
  }
  await Promise.all(listing);
  return tools.flatMap(({ entry }) => entry.json ?? []);
}
