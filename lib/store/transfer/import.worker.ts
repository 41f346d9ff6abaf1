import { listingCost } from "../../emit/registrations/listing.ts";
import { type Match, matchImports } from "../../import/reimport/match.ts";
import { reimport, type ReimportOptions } from "../../import/reimport/reimport.ts";
import { type ImportReview, reviewImport } from "../../import/reimport/review.ts";
import { openSource, type Source } from "../../import/sources/sources.ts";
import { importOfSql } from "../../import/sql/import.ts";
import type { SqlDescription, SqlFile } from "../../import/sql/types.ts";
import type { Import, Imported, ImportOptions, ImportSummary, Note } from "../../import/types.ts";
import { plan } from "../../plan/plan.ts";
import type { Project } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import "./worker-graphql.ts";

/** `earlier` is there when the open project imported an older version. */
export type Found = { summary: ImportSummary; entries: string[]; earlier?: ImportReview[] };
export type Estimate = { count: number; bytes: number; tokens: number; notes: Note[] };

let description: Import | undefined;
let updates: ((options: ReimportOptions) => Result<Imported>)[] = [];
// Import usually follows an estimate of the same choices.
let last: { key: string; built: Result<Imported> } | undefined;

function build(options: ImportOptions): Result<Imported> {
  if (!description) return fail("Nothing has been read.");
  const key = JSON.stringify(options);
  if (last?.key !== key) last = { key, built: description.build(options) };
  return last.built;
}

function compare(project: Project, read: Import): ImportReview[] | undefined {
  const found = matchImports(project, read).flatMap((match): [Match, ImportReview][] => {
    const review = reviewImport(project, read, match);
    return review.ok ? [[match, review.value]] : [];
  });
  updates = found.map(
    ([match]) =>
      (options) =>
        reimport(project, read, match, options),
  );
  return found.length > 0 ? found.map(([, review]) => review) : undefined;
}

function offer(read: Import, entries: string[], project?: Project): Found {
  description = read;
  const summary = read.summarise();
  // A pasted command adds a tool.
  const earlier = project && summary.kind !== "curl" ? compare(project, read) : undefined;
  return { summary, entries, earlier };
}

const jobs = {
  async open({
    source,
    project,
  }: {
    source: Source;
    project?: Project;
  }): Promise<Result<Found | { project: Project } | { sql: SqlFile[] }>> {
    const opened = await openSource(source, (step) => postMessage({ step }));
    if (!opened.ok) return opened;
    if (!("description" in opened.value)) return ok(opened.value);
    return ok(offer(opened.value.description, opened.value.entries, project));
  },

  openSql: ({ sql, project }: { sql: SqlDescription; project: Project }): Result<Found> =>
    ok(offer(importOfSql(sql), [], project)),

  estimate(options: ImportOptions): Result<Estimate> {
    const built = build(options);
    if (!built.ok) return built;
    const { count, bytes, tokens } = listingCost(plan(built.value.project, []));
    return ok({ count, bytes, tokens, notes: built.value.notes });
  },

  build,

  update: ({ which, ...options }: { which: number } & ReimportOptions): Result<Imported> =>
    updates[which]?.(options) ?? fail("Nothing has been read."),
};

export type Jobs = typeof jobs;

self.onmessage = async ({ data, ports }: MessageEvent<{ job: keyof Jobs; argument: never }>) => {
  try {
    ports[0]?.postMessage(await jobs[data.job](data.argument));
  } catch (cause) {
    ports[0]?.postMessage(fail(`It could not be read: ${String(cause)}`));
  }
};
