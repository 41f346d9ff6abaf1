import { existsSync } from "node:fs";
import { join } from "node:path";
import { RECORD_FILE } from "../emit/project/record.ts";
import { chooseOperations } from "../import/reimport/choose.ts";
import type { Conflict, Sides } from "../import/reimport/conflict.ts";
import type { Difference } from "../import/reimport/differences.ts";
import { type Match, matchImports } from "../import/reimport/match.ts";
import { reimport, type Reimported } from "../import/reimport/reimport.ts";
import { breaksClients, conflictsIn, type Revision } from "../import/reimport/report.ts";
import type { Filters } from "../import/select.ts";
import type { Import, ImportInput, ImportOptions } from "../import/types.ts";
import type { Held } from "../output/history.ts";
import { designIn } from "../output/ownership.ts";
import { PROJECT_FILE } from "../project/choices.ts";
import type { Project } from "../project/types.ts";
import { fail, type Result } from "../result.ts";
import { Failure } from "./failure.ts";
import { readBytes, textOf } from "./read-text.ts";

export type ImportFlags = Filters &
  Sides &
  Pick<ImportOptions, "name" | "baseUrl" | "outputSchemas"> & {
    search?: boolean;
    out?: string;
    graphql?: ImportInput["graphql"];
  };

/** The design of the generated project in a folder, if there is one. */
export function heldProject(out: string | undefined): Held | undefined {
  if (out === undefined) return undefined;
  const path = join(out, PROJECT_FILE);
  if (!existsSync(path) || !existsSync(join(out, RECORD_FILE))) return undefined;
  const projectText = textOf(readBytes(path), path);
  const loaded = designIn(projectText);
  if (!loaded.ok) throw new Failure(`${path}: ${loaded.message}`);
  return { project: loaded.value, projectText };
}

/** Undefined when the project holds no earlier import of the description. */
export function reimportInto(
  project: Project,
  description: Import,
  flags: ImportFlags,
): Result<Reimported> | undefined {
  const matches = matchImports(project, description);
  if (matches.length === 0) return undefined;
  const named = matches.filter(({ record }) => record.name === flags.name);
  const isServers = flags.name === undefined || flags.name === project.server.name;
  const [match, rival] = named.length > 0 || !isServers ? named : matches;
  if (!match || rival?.score === match.score) return fail(whichImport(matches));
  const choice = chooseOperations(match, flags);
  if (!choice.ok) return choice;
  const { baseUrl, outputSchemas, keepMine, takeApi } = flags;
  const options = { ...choice.value, baseUrl, outputSchemas, keepMine, takeApi };
  const result = reimport(project, description, match, options);
  const fault = result.ok && faultOfSides(flags, conflictsIn(result.value.revisions));
  return fault ? fail(fault) : result;
}

/** A name that settles nothing is harmless once all is settled, so that a command can be repeated. */
function faultOfSides(
  { keepMine = [], takeApi = [] }: Sides,
  conflicts: Conflict[],
): string | undefined {
  const twice = keepMine.find((name) => takeApi.includes(name));
  if (twice) return `--keep-mine and --take-api both name "${twice}".`;
  const open = conflicts.flatMap(({ id, isChosen }) => (isChosen ? [] : id));
  const stray = [...keepMine, ...takeApi].find(
    (name) =>
      name !== "all" && !conflicts.some(({ id }) => id === name || id.startsWith(`${name}:`)),
  );
  return stray && open.length > 0
    ? `No conflict is named "${stray}". Open are: ${open.join(", ")}.`
    : undefined;
}

function whichImport(matches: Match[]): string {
  const names = matches.map(({ record }) => record.name).join(" and as ");
  return (
    `The project imported this API as ${names}. Give --name the one to update. ` +
    `Names are changed in ${PROJECT_FILE}.`
  );
}

const statuses = ["added", "offered", "changed", "kept", "removed"] as const;

const FLAGS = { mine: "--keep-mine", api: "--take-api" };

function differenceLines({ text, breaks, conflict }: Difference): string[] {
  const line = `${breaks ? "BREAKING " : ""}${text}`;
  if (!conflict) return [line];
  const { id, side, outcomes } = conflict;
  const other = side === "mine" ? "api" : "mine";
  return [line, `  Taken: ${outcomes[side]}`, `  With ${FLAGS[other]} ${id}: ${outcomes[other]}`];
}

export function revisionLines(label: string, revisions: Revision[]): string[] {
  const having = (status: string): Revision[] => revisions.filter((r) => r.status === status);
  const lines = statuses
    .flatMap(having)
    .flatMap(({ status, name, what, differences }) => [
      `  ${status.padEnd(9)}${name} (${what})`,
      ...differences.flatMap(differenceLines).map((line) => `           ${line}`),
    ]);
  const totals = statuses.flatMap((s) => (having(s).length ? `${having(s).length} ${s}` : []));
  const breaking = revisions.filter(breaksClients).length;
  const summary = [
    `${label}, since the last import: ${totals.join(", ") || "no changes"}.`,
    breaking > 0 ? `${breaking} can break a client.` : [],
    having("offered").length > 0 ? "--include <name> adds one that is offered." : [],
  ];
  return [...lines, summary.flat().join(" ")];
}
