import { existsSync } from "node:fs";
import { join } from "node:path";
import { RECORD_FILE } from "../emit/record.ts";
import { chooseOperations } from "../import/again/choose.ts";
import { type Match, matchImports } from "../import/again/match.ts";
import { reimport, type Reimported } from "../import/again/reimport.ts";
import { breaksClients, type Revision } from "../import/again/report.ts";
import type { Import } from "../import/types.ts";
import { PROJECT_FILE } from "../project/choices.ts";
import { readProject } from "../project/load.ts";
import type { Project } from "../project/types.ts";
import { fail, type Result } from "../result.ts";
import { Failure } from "./failure.ts";
import type { ImportFlags } from "./import.ts";
import { readBytes, textOf } from "./read-text.ts";

export type Held = { project: Project; projectText: string };

/** The design of the generated project in a folder, if there is one. */
export function heldProject(out: string | undefined): Held | undefined {
  if (out === undefined) return undefined;
  const path = join(out, PROJECT_FILE);
  if (!existsSync(path) || !existsSync(join(out, RECORD_FILE))) return undefined;
  const projectText = textOf(readBytes(path), path);
  const loaded = readProject(projectText);
  if (!loaded.ok) throw new Failure(`${path}: ${loaded.message}`);
  return { project: loaded.value, projectText };
}

/** Undefined when the project holds no earlier import of the description. */
export function importAgain(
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
  const { baseUrl, outputSchemas } = flags;
  return choice.ok
    ? reimport(project, description, match, { ...choice.value, baseUrl, outputSchemas })
    : choice;
}

function whichImport(matches: Match[]): string {
  const names = matches.map(({ record }) => record.name).join(" and as ");
  return (
    `The project imported this API as ${names}. Give --name the one to update. ` +
    `Names are changed in ${PROJECT_FILE}.`
  );
}

const statuses = ["added", "offered", "changed", "kept", "removed"] as const;

export function revisionLines(label: string, revisions: Revision[]): string[] {
  const having = (status: string): Revision[] => revisions.filter((r) => r.status === status);
  const lines = statuses
    .flatMap(having)
    .flatMap(({ status, name, what, differences }) => [
      `  ${status.padEnd(9)}${name} (${what})`,
      ...differences.map(({ text, breaks }) => `           ${breaks ? "BREAKING " : ""}${text}`),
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
