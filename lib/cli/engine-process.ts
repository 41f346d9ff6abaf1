// Does one job of a database's engine. engine.ts starts it, in a process that can reach little.
import { describeSql, verdictsOn } from "../import/sql/describe.ts";
import { ok, fail } from "../result.ts";
import { openCopy, type Source } from "../sql/open.ts";
import { causeOf } from "./failure.ts";

const jobs = {
  describeSql,
  verdictsOn: async ({ queries, ...source }: Source & { queries: string[] }) =>
    verdictsOn(queries, await openCopy(source)),
};

export type Jobs = typeof jobs;

process.once("message", async ([job, argument]: [keyof Jobs, never]) => {
  const running: Promise<unknown> = jobs[job](argument);
  process.send?.(await running.then(ok, (error: unknown) => fail(causeOf(error))));
});
