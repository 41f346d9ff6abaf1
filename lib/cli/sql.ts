// SQL as the command's input, and --schema for a project that has a database.
import { NEEDS_SCHEMA, WHICH_ENGINE } from "../import/sql/files.ts";
import { importOfSql } from "../import/sql/import.ts";
import { knownDatabases, misfit, refitted } from "../import/sql/refit.ts";
import type { SqlDescription, SqlFile, SqlInput } from "../import/sql/types.ts";
import type { Note } from "../import/types.ts";
import { currentInference, databasesOf } from "../project/databases.ts";
import type { DatabaseEngine, Project } from "../project/types.ts";
import { ok } from "../result.ts";
import { queriesOn } from "../sql/queries.ts";
import { inEngine } from "./engine.ts";
import { Failure, printable } from "./failure.ts";
import { build, type ImportedInput, noteLines } from "./import.ts";
import { heldProject, type ImportFlags } from "./reimport.ts";
import { schemaFilesAt } from "./sql-files.ts";

export type SqlFlags = ImportFlags & { schema?: string; database?: DatabaseEngine };

const ADVICE = new Map([
  [WHICH_ENGINE, " Add --database postgres or --database sqlite."],
  [NEEDS_SCHEMA, " Add --schema with its file, or its folder of migrations."],
]);

async function describe(path: string, input: SqlInput): Promise<SqlDescription> {
  const described = await inEngine("describeSql", input);
  if (described.ok) return described.value;
  throw new Failure(`${path}: ${described.message}${ADVICE.get(described.message) ?? ""}`);
}

export async function importSql(
  path: string,
  files: SqlFile[],
  flags: SqlFlags,
): Promise<ImportedInput> {
  const description = await describe(path, {
    files: [...(flags.schema ? schemaFilesAt(flags.schema) : []), ...files],
    engine: flags.database,
    known: knownDatabases(heldProject(flags.out)?.project),
  });
  if (flags.schema && !description.hasQueries)
    throw new Failure(
      `${path} has no query. Put a line such as "-- name: late_orders" above each.`,
    );
  return build(path, ok(importOfSql(description)), flags);
}

/** The project with a changed schema for its database, and lines on the tools that no longer fit. */
export async function withGivenTables(
  before: Project,
  path: string,
  engine?: DatabaseEngine,
): Promise<{ project: Project; report: string[] }> {
  const description = await describe(path, {
    files: schemaFilesAt(path),
    engine,
    known: knownDatabases(before),
  });
  if (!description.sameAs)
    throw new Failure(`${path}: No database of the project has these tables.`);
  const notes: Note[] = [];
  const project = refitted(before, description, notes);
  const misfits = project.tools.flatMap(({ name, query }) =>
    query?.inferred?.error ? `BREAKING ${name}: ${misfit(query.inferred.error)}` : [],
  );
  return {
    project,
    report: [...noteLines([...description.skipped, ...notes]), ...misfits].map(printable),
  };
}

/** Has the engine check each query that was changed by hand in the project file. */
export async function withQueriesChecked(given: Project): Promise<Project> {
  let project = given;
  for (const { id, engine, schema } of databasesOf(given)) {
    const changed = queriesOn(given, id).filter(({ query }) => !currentInference(query));
    if (changed.length === 0) continue;
    const queries = changed.map(({ query }) => query.sql);
    const verdicts = await inEngine("verdictsOn", { engine, schema, queries });
    project = refitted(project, { sameAs: id, schema, verdicts }, []);
  }
  return project;
}
