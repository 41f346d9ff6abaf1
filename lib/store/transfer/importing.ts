import { create } from "zustand";
import { counted } from "../../counted.ts";
import type { ReimportOptions } from "../../import/reimport/reimport.ts";
import type { Source } from "../../import/sources/sources.ts";
import type { SqlFile } from "../../import/sql/types.ts";
import type { Imported, ImportOptions } from "../../import/types.ts";
import { setAt } from "../../edit/paths.ts";
import type { Project } from "../../project/types.ts";
import { ok, type Result } from "../../result.ts";
import { nextTask, prepareCompiler } from "../compiling/compilation.ts";
import { giveRows } from "../databases/given-rows.ts";
import type { Estimate, Found } from "./import.worker.ts";
import { type Importer, startImporter } from "./importer.ts";
import { loadGraphql, loadGraphqlFor } from "../load-graphql.ts";
import { offerUndo, reasonOf } from "../screen/notice.ts";
import { commit, currentProject } from "../project.ts";
import { openProject } from "../saving/projects.ts";
import { select } from "../screen/view.ts";

type ImportState = {
  open: boolean;
  /** The last thing given, and what to call it. */
  given?: { source: Source; label: string };
  /** `done` is from 0 to 1, where that is known. */
  progress?: { step: string; done?: number };
  found?: Found;
  refusal?: string;
};

export const useImport = create<ImportState>(() => ({ open: false }));

let importer: Importer | undefined;
/** The project that the description was compared with. */
let compared: Project | undefined;
/** The rows that came with a schema, and the database that it is a version of. */
let arrived: { rows: string; sameAs?: string } | undefined;
let work = new AbortController();

/** Ends what is under way, and gives the signal for what comes next. */
function restart(): AbortSignal {
  work.abort();
  work = new AbortController();
  return work.signal;
}

function reset(state: ImportState): AbortSignal {
  importer?.stop();
  importer = undefined;
  arrived = undefined;
  useImport.setState(state, true);
  return restart();
}

export const openImport = (): void => void reset({ open: true });
export const closeImport = (): void => void reset({ open: false });

/** Goes back to the picker if there is one, and otherwise to the start. */
export function cancelWork(): void {
  const { found, given } = useImport.getState();
  if (!found) return void reset({ open: true, given });
  restart();
  useImport.setState({ progress: undefined });
}

async function attempt(signal: AbortSignal, task: () => Promise<string | void>): Promise<void> {
  const refusal = await task().catch(reasonOf);
  if (refusal && !signal.aborted) useImport.setState({ refusal, progress: undefined });
}

function prepare(project: Project, signal: AbortSignal): Promise<void> {
  return prepareCompiler(project, signal, (done) =>
    useImport.setState({ progress: { step: "Writing the code", done } }),
  );
}

/** Gives the reason if it is refused. */
async function readSql(
  files: SqlFile[],
  { engine }: Source,
  reader: Importer,
  signal: AbortSignal,
): Promise<string | void> {
  useImport.setState({ progress: { step: "Loading the schema into its engine" } });
  const { describeFor } = await import("../databases/describing.ts");
  const project = (compared = currentProject());
  const described = await describeFor(project, { files, engine }, signal);
  if (!described.ok) return described.message;
  const { rows, ...sql } = described.value;
  const found = await reader.ask("openSql", { sql: { ...sql, rows: "" }, project });
  signal.throwIfAborted();
  if (!found.ok) return found.message;
  arrived = { rows, sameAs: sql.sameAs };
  useImport.setState({ found: found.value, progress: undefined });
}

/** A folder's files arrive late, as it has to be walked. */
export function readSource(pending: Source | Promise<Source>, label: string): void {
  const signal = reset({ open: true, progress: { step: `Reading ${label}` } });
  const reader = startImporter((step) => useImport.setState({ progress: { step } }));
  importer = reader;
  void attempt(signal, async () => {
    const source = await pending;
    signal.throwIfAborted();
    useImport.setState({ given: { source, label } });
    compared = currentProject();
    const opened = await reader.ask("open", { source, project: compared.imports && compared });
    signal.throwIfAborted();
    if (!opened.ok) return opened.message;
    if ("sql" in opened.value) return readSql(opened.value.sql, source, reader, signal);
    if ("summary" in opened.value) {
      if (opened.value.summary.graphqlSchema) await loadGraphql();
      signal.throwIfAborted();
      return useImport.setState({ found: opened.value, progress: undefined });
    }
    const { withEdits } = await import("./opening.ts");
    const files = "files" in source ? source.files : [];
    const { project, show } = await withEdits(opened.value.project, files, label);
    await prepare(project, signal);
    closeImport();
    show();
  });
}

let estimating: Promise<unknown> = Promise.resolve();

/** One at a time, so that choices which are already out of date do not queue up in the worker. */
export function estimate(
  options: ImportOptions,
  signal: AbortSignal,
): Promise<Result<Estimate> | undefined> {
  const ended = new Promise<undefined>((resolve) =>
    work.signal.addEventListener("abort", () => resolve(undefined)),
  );
  const answer = estimating.then(() =>
    signal.aborted ? undefined : importer?.ask("estimate", options),
  );
  estimating = Promise.race([answer, ended]);
  return answer;
}

/** Its notes are about names that were taken. `repeats` counts commands that the project had. */
type Added = Imported & { repeats?: number };

async function withCommands(open: Project, added: Project): Promise<Result<Added>> {
  const { addCommands, withoutRepeats } = await import("../../import/add-commands.ts");
  const merged = addCommands(open, added);
  const repeats = added.tools.length - withoutRepeats(open, added).tools.length;
  return merged.ok ? ok({ ...merged.value, repeats }) : merged;
}

async function addedToOpen(added: Project): Promise<Result<Added>> {
  const kind = useImport.getState().found?.summary.kind;
  // Operations with no schema of their own join the API at their endpoint, as commands do.
  const merge =
    kind === "curl" || (kind === "graphql" && !added.apis[0]?.graphql)
      ? withCommands
      : (await import("../../import/merge.ts")).mergeImport;
  const merged = await merge(currentProject(), added);
  if (!merged.ok || !added.server.searchMode) return merged;
  const project = setAt(merged.value.project, ["server", "searchMode"], true);
  return ok({ ...merged.value, project });
}

function outcomeOf({ tools, resources, prompts }: Project, { notes, repeats }: Added): string {
  const count = tools.length + resources.length + prompts.length;
  const noun = count === tools.length ? "tool" : "item";
  const imported = `Imported ${counted(count, noun)}`;
  if (repeats) return `${imported}. The project now makes ${counted(repeats, "request")} twice.`;
  return notes.length > 0 ? `${imported}. Names that were taken now end in a number.` : imported;
}

export type ImportMode = "add" | "replace" | "new";

export function finishImport(options: ImportOptions, mode: ImportMode): void {
  const signal = restart();
  useImport.setState({ progress: { step: "Making the tools" }, refusal: undefined });
  void attempt(signal, async () => {
    const built = await importer?.ask("build", options);
    signal.throwIfAborted();
    if (!built?.ok) return built?.message;
    const added = built.value.project;
    await loadGraphqlFor(added);
    const before = currentProject();
    const result = mode === "add" ? await addedToOpen(added) : ok({ project: added, notes: [] });
    if (!result.ok) return result.message;
    const { project } = result.value;
    await prepare(project, signal);
    if (mode !== "new" && currentProject() !== before) {
      return "Another tab changed the project meanwhile. Look at it, then import again.";
    }

    const { rows = "" } = arrived ?? {};
    // Each of these three redraws much of the page, so each has a task of its own.
    closeImport();
    await nextTask();
    const message = outcomeOf(added, result.value);
    if (mode === "new") openProject(project, message);
    else {
      // Not followed as an edit, which would offer a new credential to all of its API's requests.
      commit(project);
      offerUndo(message);
    }
    await nextTask();
    giveRows(project.databases?.at(-1)?.id ?? "", rows);
    const first = project.tools[project.tools.length - added.tools.length];
    select(first && { list: "tools", id: first.id });
  });
}

export function finishReimport(which: number, options: ReimportOptions): void {
  const signal = restart();
  useImport.setState({ progress: { step: "Updating the tools" }, refusal: undefined });
  void attempt(signal, async () => {
    const updated = await importer?.ask("update", { which, ...options });
    if (!updated?.ok) return updated?.message;
    await loadGraphqlFor(updated.value.project);
    await prepare(updated.value.project, signal);
    if (currentProject() !== compared) return "The project has changed. Import the file again.";
    giveRows(arrived?.sameAs ?? "", arrived?.rows ?? "");
    closeImport();
    commit(updated.value.project);
    offerUndo("Updated from the new description");
  });
}
