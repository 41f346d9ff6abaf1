import { memoize } from "../memo.ts";
import type { Database } from "../project/types.ts";
import { type ServiceFile, serviceFiles } from "./service-files.ts";

export type PlannedDatabase = ServiceFile<Database> & {
  /** The statements that make it with its sample rows. */
  samplePath: string;
};

/** By id. */
export type DatabasePlan = ReadonlyMap<string, PlannedDatabase>;

export const planDatabases = memoize((databases: readonly Database[]): DatabasePlan => {
  const files = serviceFiles(databases, "database", "createDatabase");
  return new Map(
    files.map((file) => [
      file.item.id,
      { ...file, samplePath: file.path.replace(/ts$/, "sample.ts") },
    ]),
  );
});
