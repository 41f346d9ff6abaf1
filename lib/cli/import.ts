import { resolve, sep } from "node:path";
import { addCommands, withoutRepeats } from "../import/add-commands.ts";
import { liveImports } from "../import/reimport/record.ts";
import { conflictsIn } from "../import/reimport/report.ts";
import { readFolder } from "../import/sources/folder.ts";
import { readAddress } from "../import/sources/from-address.ts";
import { groupNotes } from "../import/notes.ts";
import { NOT_A_DESCRIPTION, readImport } from "../import/read.ts";
import { selectOperations } from "../import/select.ts";
import type { Import, Imported, Note } from "../import/types.ts";
import { saveProject } from "../project/format/save.ts";
import { fail, type Result } from "../result.ts";
import { defined } from "../schema/json.ts";
import { Failure, printable } from "./failure.ts";
import { counted, figure } from "../counted.ts";
import { isOnlyNewerSchema, withGivenSchema } from "./graphql.ts";
import { filesBeside } from "./read-text.ts";
import { heldProject, type ImportFlags, reimportInto, revisionLines } from "./reimport.ts";

/** `report` is the lines that tell a person what the import did. */
export type ImportedInput = Imported & {
  report: string[];
  projectText?: string;
  keepsOld?: boolean;
};

const UNKNOWN_KIND =
  'This is not a project file (it has no "formatVersion"), nor an OpenAPI or Swagger file, ' +
  "GraphQL, SQL, a Postman collection, a cURL command or an MCP tool list.";

export function importText(path: string, text: string, flags: ImportFlags): ImportedInput {
  const entry = resolve(path).replaceAll(sep, "/");
  const read = readImport({
    text,
    path: entry,
    readFile: filesBeside(path),
    graphql: flags.graphql,
  });
  return build(
    path,
    !read.ok && read.message === NOT_A_DESCRIPTION ? fail(UNKNOWN_KIND) : read,
    flags,
  );
}

export async function importAddress(address: string, flags: ImportFlags): Promise<ImportedInput> {
  // A query or a login may be a secret, and messages start with this.
  return build(
    address.replace(/(?<=\/\/)[^/]*@|[?#].*/g, ""),
    await readAddress(address, flags.graphql),
    flags,
  );
}

/** The address that the project in a folder was imported from. */
export function rememberedAddress({ out, name }: ImportFlags): string {
  const project = heldProject(out)?.project;
  const records = project ? liveImports(project).filter(({ address }) => address) : [];
  const named = records.filter((record) => record.name === name);
  const addresses = new Set((named.length > 0 ? named : records).map(({ address }) => address));
  const [only] = addresses;
  if (only && addresses.size === 1) return only;
  throw new Failure(
    only
      ? `${out} was imported from several addresses. Give one of them: ${[...addresses].join(", ")}`
      : `${out} holds no project that was imported from an address. Give the address or the file.`,
  );
}

export async function importZip(
  path: string,
  bytes: Uint8Array,
  flags: ImportFlags,
): Promise<ImportedInput> {
  const { readZip } = await import("../import/sources/zip.ts");
  const files = await readZip(bytes);
  return build(path, files.ok ? readFolder(files.value, undefined, flags.graphql) : files, flags);
}

export function build(path: string, read: Result<Import>, flags: ImportFlags): ImportedInput {
  const valueOf = <Value>(result: Result<Value>): Value => {
    if (!result.ok) throw new Failure(`${path}: ${result.message}`);
    return result.value;
  };
  const { kind, label, operations, graphqlSchema, notes: unread } = valueOf(read).summarise(flags);
  if (flags.graphql?.schema && kind !== "graphql")
    throw new Failure(
      `${path}: --schema is for a file of GraphQL operations, or for a project file.`,
    );
  // The reason why a named operation was left out says more than that no operation has the name.
  const leftOut = unread.find(
    ({ kind, where }) =>
      kind === "skipped" &&
      flags.include?.some(
        (filter) =>
          where.toLowerCase().split(/[\s.]/).includes(filter.toLowerCase()) &&
          !selectOperations(operations, { include: [filter] }).ok,
      ),
  );
  if (leftOut) throw new Failure(`${path}: ${leftOut.where} gives no tool. ${leftOut.message}`);
  const held = heldProject(flags.out);
  const reimported = held && reimportInto(held.project, valueOf(read), flags);
  if (reimported) {
    const { revisions, ...imported } = valueOf(reimported);
    const report = [...noteLines(imported.notes), ...revisionLines(label, revisions)];
    const keepsOld = conflictsIn(revisions).some(
      ({ side, isChosen }) => side === "api" && !isChosen,
    );
    return { ...imported, projectText: held.projectText, report: report.map(printable), keepsOld };
  }
  if (held && graphqlSchema && isOnlyNewerSchema(held.project, flags)) {
    const { project, report } = withGivenSchema(held.project, graphqlSchema);
    const summary = `${label}: ${project === held.project ? "no changes" : "replaced the project's"}.`;
    return { ...held, project, notes: [], report: [...report, summary] };
  }

  // A file that holds one request and nothing else can only be meant to give that tool.
  const all = flags.all || operations.length === 1;
  const selection = valueOf(selectOperations(operations, { ...flags, all }));
  const heldBack =
    valueOf(selectOperations(operations, { ...flags, all: true })).length - selection.length;
  const [s, are, mutations] = heldBack === 1 ? ["s", "is", "a mutation"] : ["", "are", "mutations"];
  const risk = kind === "graphql-schema" ? `${are} ${mutations}` : `delete${s}`;
  const reason = kind === "sql" ? `write${s}` : `${risk} or ${are} deprecated`;
  const advice = heldBack > 0 ? ` --all adds ${heldBack} that ${reason}.` : "";
  if (selection.length === 0) throw new Failure(`${path}: No operation is selected.${advice}`);

  const filters = defined({
    all: flags.all,
    include: flags.include?.slice(),
    exclude: flags.exclude?.slice(),
  });
  const imported = valueOf(
    valueOf(read).build({ ...flags, selection, filters, searchMode: flags.search }),
  );
  if (held && kind === "curl") {
    const added = withoutRepeats(held.project, imported.project);
    const { project, notes } = valueOf(addCommands(held.project, added));
    const repeats = imported.project.tools.length - added.tools.length;
    const had = repeats > 0 ? ` The project already had ${figure(repeats)}.` : "";
    const every = [...imported.notes, ...notes];
    const summary = `${label}: added ${counted(added.tools.length, "tool")}.${had}${advice}`;
    return {
      ...held,
      project,
      notes: every,
      report: [...noteLines(every), summary].map(printable),
    };
  }
  if (
    held &&
    saveProject(held.project) !== saveProject({ ...imported.project, server: held.project.server })
  ) {
    throw new Failure(
      `${flags.out} holds another server's project: it has no earlier import of this API to update. ` +
        "Choose another folder, or add the API to that project in the page.",
    );
  }
  const { tools, resources, prompts } = imported.project;
  const made = figure(tools.length + resources.length + prompts.length);
  const summary = `${label}: imported ${made} of ${counted(operations.length, "operation")}.${advice}`;
  return { ...imported, ...held, report: [...noteLines(imported.notes), summary].map(printable) };
}

export const noteLines = (notes: Note[]): string[] =>
  groupNotes(notes).map(({ kind, where, message }) => `${kind}: ${where}: ${message}`);
