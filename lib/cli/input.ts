import { isUnstated } from "../credentials/facts.ts";
import { withFilesFolders } from "../edit/follow/api-options.ts";
import { isAddress, isZip } from "../import/sources/kinds.ts";
import { isSql } from "../import/sql/files.ts";
import type { Note } from "../import/types.ts";
import { designIn } from "../output/ownership.ts";
import { hasUncheckedQuery } from "../project/databases.ts";
import { isProjectText } from "../project/load/load.ts";
import type { Api, DatabaseEngine, Project, Server, SignIn } from "../project/types.ts";
import { Failure } from "./failure.ts";
import { readGivenSchema, withGivenSchema } from "./graphql.ts";
import { importAddress, importText, importZip } from "./import.ts";
import type { ImportFlags } from "./reimport.ts";
import { readBytes, textOf } from "./read-text.ts";
import { importSql, withGivenTables, withQueriesChecked } from "./sql.ts";
import { migrationsAt, sqliteFileAt } from "./sql-files.ts";

export type InputOptions = ImportFlags &
  Partial<Pick<Server, "target" | "transport">> & {
    signIn?: SignIn | "none";
    shareAccount?: boolean;
    files?: boolean;
    schema?: string;
    database?: DatabaseEngine;
  };

/** The fields of the server that the options set, whatever the input says. */
export function serverOverrides({
  target,
  transport,
  signIn,
  search,
}: InputOptions): Partial<Server> {
  return {
    ...(target && { target }),
    ...(transport && { transport }),
    ...(signIn && { signIn: signIn === "none" ? undefined : signIn }),
    ...(search && { searchMode: true }),
  };
}

export type Input = {
  project: Project;
  /** The text of the project file that the project was made from, if there was one. */
  projectText?: string;
  /** What an import changed or skipped, if it was made from an API description. */
  notes?: Note[];
  /** The same as lines for a person. */
  report?: string[];
  /** Whether an import put the API's side in place of the person's, who had not chosen. */
  keepsOld?: boolean;
};

/** What `generate` and `check` work on: a project file, or an API description to import. */
export async function readInput(path: string, options: InputOptions): Promise<Input> {
  const input = await readAnyKind(path, options);
  const overrides = serverOverrides(options);
  const server = { ...input.project.server, ...overrides };
  if (overrides.signIn && server.transport === "stdio") {
    throw new Failure("Callers sign in only over HTTP. Add --transport http or --transport both.");
  }
  const apis = options.shareAccount ? withAccountsShared(input.project) : input.project.apis;
  const project = { ...input.project, server, apis };
  if (!options.files) return { ...input, project };
  if (project.apis.length === 0) throw new Failure("--files is for a project that calls an API.");
  return { ...input, project: withFilesFolders(project) };
}

function withAccountsShared({ apis, settings }: Project): Api[] {
  return apis.map((api) => ({
    ...api,
    credentials: api.credentials.map((credential) =>
      isUnstated(credential, settings) ? { ...credential, callers: "shared" } : credential,
    ),
  }));
}

async function readAnyKind(path: string, given: InputOptions): Promise<Input> {
  const withGraphql = async (): Promise<ImportFlags> => {
    const schema = given.schema && (await readGivenSchema(given.schema));
    return { ...given, graphql: { schema, endpoint: given.baseUrl } };
  };
  if (isAddress(path)) return importAddress(path, await withGraphql());
  const migrations = migrationsAt(path);
  if (migrations) return importSql(path, migrations, given);
  const bytes = readBytes(path);
  if (isZip(bytes)) return importZip(path, bytes, await withGraphql());
  const database = sqliteFileAt(path, bytes);
  if (database) return importSql(path, [database], given);
  const text = textOf(bytes, path);
  if (isSql(text, path)) return importSql(path, [{ path, text }], given);
  if (!isProjectText(text)) return importText(path, text, await withGraphql());

  const { name, baseUrl, all, include, exclude, outputSchemas, keepMine, takeApi } = given;
  if (name ?? baseUrl ?? all ?? include ?? exclude ?? outputSchemas ?? keepMine ?? takeApi) {
    throw new Failure(
      `${path} is a project file. Of the import's options, only --search and --schema apply to one.`,
    );
  }
  const loaded = designIn(text);
  if (!loaded.ok) throw new Failure(`${path}: ${loaded.message}`);
  const { project, report } = await withSchemaOption(loaded.value, given);
  const checked = hasUncheckedQuery(project) ? await withQueriesChecked(project) : project;
  return { project: checked, projectText: text, ...(report.length > 0 && { report }) };
}

async function withSchemaOption(
  project: Project,
  { schema, database }: InputOptions,
): Promise<{ project: Project; report: string[] }> {
  if (!schema) return { project, report: [] };
  if (project.databases?.length && !isAddress(schema) && !/\.(json|graphqls?|gql)$/i.test(schema))
    return withGivenTables(project, schema, database);
  return withGivenSchema(project, await readGivenSchema(schema));
}
