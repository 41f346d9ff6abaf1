import type { ImportRecord, Project } from "../../project/types.ts";
import type { Import, OperationSummary } from "../types.ts";
import { baseOf, markOf } from "./marks.ts";
import { type Given, idOf, liveImports } from "./record.ts";

/** A newer description, lined up with an earlier import. */
export type Match = {
  record: ImportRecord;
  operations: OperationSummary[];
  /** What the earlier import gave for an operation, by the operation's id. */
  given: ReadonlyMap<string, Given>;
  /** The operations that the project has a tool for. */
  present: ReadonlySet<string>;
  /** The operations that the earlier description did not have. */
  unseen: ReadonlySet<string>;
  /** How sure it is that they are the same API. */
  score: number;
};

export const shapeOf = (route: string): string => route.replace(/\{[^{}]*\}/g, "{}");
const methodOf = (key: string): string => key.split(" ", 1)[0] ?? "";

type Seen = { key: string; given?: Given };

/** An operation is the same one after its path's variables are renamed, or its path has moved. */
function pair(record: ImportRecord, operations: OperationSummary[]): Map<string, Seen> {
  const waiting = new Set<Seen>([
    ...record.tools.map((given) => ({ key: given.key, given })),
    ...record.leftOut.map((key) => ({ key })),
  ]);
  const pairs = new Map<string, Seen>();
  function by(was: (seen: Seen) => string, is: (operation: OperationSummary) => string): void {
    const candidates = new Map([...waiting].map((seen) => [was(seen), seen]));
    for (const operation of operations) {
      const seen = pairs.has(operation.id) ? undefined : candidates.get(is(operation));
      if (seen && waiting.delete(seen)) pairs.set(operation.id, seen);
    }
  }
  by(
    ({ key }) => key,
    ({ id }) => id,
  );
  by(
    ({ key }) => shapeOf(key),
    ({ id }) => shapeOf(id),
  );
  by(
    ({ key, given }) => `${methodOf(key)} ${given && baseOf(given.marks)("/name")}`,
    ({ method, name }) => `${method} ${markOf(name)}`,
  );
  return pairs;
}

/** The project's imports that a description may be a newer version of, the likeliest first. */
export function matchImports(project: Project, description: Import): Match[] {
  const toolIds = new Set(project.tools.map(({ id }) => id));
  const matches = liveImports(project).flatMap((record): Match[] => {
    const { operations } = description.summarise({ name: record.name });
    const pairs = pair(record, operations);
    const share =
      pairs.size / Math.max(operations.length, record.tools.length + record.leftOut.length);
    const isNamesake = description.summarise().serverName === record.source;
    if (share <= (isNamesake ? 0 : 0.5)) return [];

    const given = new Map(
      [...pairs].flatMap(([id, seen]) => (seen.given ? [[id, seen.given]] : [])),
    );
    const present = new Set([...given].flatMap(([id, was]) => (toolIds.has(idOf(was)) ? id : [])));
    const unseen = new Set(operations.flatMap(({ id }) => (pairs.has(id) ? [] : id)));
    return [{ record, operations, given, present, unseen, score: share + Number(isNamesake) }];
  });
  return matches.sort((a, b) => b.score - a.score);
}
