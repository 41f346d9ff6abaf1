import { memoize } from "../memo.ts";
import type { Api, Database, Setting } from "../project/types.ts";
import { uniqueNames } from "../unique.ts";
import { camelName, type Name } from "./names.ts";
import { type DatabasePlan, planDatabases } from "./databases.ts";
import { type ServiceFile, serviceFiles } from "./service-files.ts";
import { databasesOf } from "../project/databases.ts";

export type PlannedApi = ServiceFile<Api> & {
  /** What the code calls each credential, by id. */
  credentialNames: ReadonlyMap<string, Name>;
};

export type ApiPlan = {
  apis: ReadonlyMap<string, PlannedApi>;
  databases: DatabasePlan;
  /** The environment variable of each setting, by id. */
  settingNames: ReadonlyMap<string, string>;
};

const planWithNames = memoize(
  (apis: readonly Api[], settingNames: string, databases: readonly Database[]): ApiPlan => {
    const planned = serviceFiles(apis, "api", "createApi").map((file): [string, PlannedApi] => {
      const unique = uniqueNames();
      const credentialNames = new Map(
        file.item.credentials.map(({ id, name }) => [id, unique(camelName(name, "credential"))]),
      );
      return [file.item.id, { ...file, credentialNames }];
    });
    return {
      apis: new Map(planned),
      databases: planDatabases(databases),
      settingNames: new Map(JSON.parse(settingNames) as [string, string][]),
    };
  },
);

/** The settings' names go in as text, so that any other edit of a setting reuses every tool's file. */
export function planApis(
  apis: readonly Api[],
  settings: readonly Setting[],
  databases: readonly Database[] = databasesOf({}),
): ApiPlan {
  return planWithNames(apis, JSON.stringify(settings.map(({ id, name }) => [id, name])), databases);
}
