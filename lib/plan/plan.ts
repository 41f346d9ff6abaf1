import { servedTool } from "../behaviours/served.ts";
import type { Problem } from "../check/problem.ts";
import { type Deployment, deploymentOf } from "../project/deploy.ts";
import { isSemanticVersion } from "../project/names.ts";
import type {
  Dependency,
  Project,
  Prompt,
  Registration,
  RegistrationKind,
  Resource,
  Setting,
  SharedModule,
  Tool,
} from "../project/types.ts";
import { searchPrefixOf } from "../project/service.ts";
import { isFixedPackage, targetFacts } from "../targets/facts.ts";
import { type ApiPlan, planApis, type PlannedApi } from "./apis.ts";
import { type FeaturePlan, planFeatures } from "./features.ts";
import { findLeftOut, type LeftOut } from "./left-out.ts";
import { uniqueNames } from "../unique.ts";
import { fileStem, packageNameOf } from "./names.ts";
import { type Planned, planRegistrations } from "./registrations.ts";
import { type PlannedSchema, planSchemas, type SchemaPlan } from "./schemas.ts";
import type { TargetFacts } from "../targets/types.ts";
import { databasesOf } from "../project/databases.ts";
import type { PlannedDatabase } from "./databases.ts";

/** What will exist. Its lists hold only the items that are not left out. */
export type Plan = {
  project: Project;
  target: TargetFacts;
  packageName: string;
  packageVersion: string;
  /** How the server names itself to an API. */
  userAgent: string;
  /** The zip's folder, and the server's key in a host's configuration. */
  folder: string;
  servesStdio: boolean;
  servesHttp: boolean;
  features: FeaturePlan;
  deployment: Deployment;
  settings: Setting[];
  apis: PlannedApi[];
  databases: PlannedDatabase[];
  /** Every API and every database, by id. */
  apiPlan: ApiPlan;
  /** What the names of search mode's tools start with. Undefined when the mode is off. */
  searchPrefix?: string;
  tools: Planned<Tool>[];
  resources: Planned<Resource>[];
  prompts: Planned<Prompt>[];
  schemas: PlannedSchema[];
  /** Every named schema, by id. */
  schemaPlan: SchemaPlan;
  modules: SharedModule[];
  dependencies: Dependency[];
  leftOut: LeftOut[];
  /** Where the left-out registrations will be once they are mended. */
  waiting: { kind: RegistrationKind; planned: Planned<Registration> }[];
};

export function plan(project: Project, problems: readonly Problem[]): Plan {
  const { server } = project;
  const leftOut = findLeftOut(project, problems);
  const kept = <Item extends object>(items: readonly Item[]): Item[] =>
    items.filter((item) => !leftOut.has(item));
  const served = (tool: Tool): Tool => servedTool(tool, project.apis);
  const features = planFeatures(
    server,
    kept(project.settings),
    kept([...project.tools, ...project.resources, ...project.prompts]),
    kept(project.tools).map(served),
    project.apis.length > 0,
  );
  const uniqueName = uniqueNames();
  const waiting: Plan["waiting"] = [];

  function registrations<Item extends Registration>(
    kind: RegistrationKind,
    items: readonly Item[],
    served = (item: Item): Item => item,
  ): Planned<Item>[] {
    const included = kept(items);
    // Left-out items are named last, so that they take no name from one that works.
    const all = planRegistrations(
      [...included, ...items.filter((item) => leftOut.has(item))].map(served),
      kind,
      uniqueName,
      features.masks,
    );
    waiting.push(...all.splice(included.length).map((planned) => ({ kind, planned })));
    return all;
  }

  const packageName = packageNameOf(server.name);
  const unscopedName = packageName.slice(packageName.indexOf("/") + 1);
  const packageVersion = isSemanticVersion(server.version) ? server.version : "0.0.0";
  const dependencies = kept(project.dependencies).filter(
    ({ name }) => name !== "" && !isFixedPackage(name, server.target),
  );
  const schemaPlan = planSchemas(project.schemas);
  const apiPlan = planApis(project.apis, project.settings, databasesOf(project));
  return {
    project,
    target: targetFacts[server.target],
    packageName,
    packageVersion,
    userAgent: `${unscopedName}/${packageVersion}`,
    folder: fileStem(unscopedName, "mcp-server"),
    servesStdio: server.transport !== "http",
    servesHttp: server.transport !== "stdio",
    features,
    deployment: deploymentOf(server),
    settings: kept(project.settings),
    apis: [...apiPlan.apis.values()].filter(({ item }) => !leftOut.has(item)),
    databases: [...apiPlan.databases.values()].filter(({ item }) => !leftOut.has(item)),
    apiPlan,
    searchPrefix: server.searchMode ? searchPrefixOf(server.name) : undefined,
    tools: registrations("tools", project.tools, served),
    resources: registrations("resources", project.resources),
    prompts: registrations("prompts", project.prompts),
    schemas: [...schemaPlan.values()].filter(({ item }) => !leftOut.has(item)),
    schemaPlan,
    modules: kept(project.modules),
    dependencies,
    leftOut: [...leftOut.values()],
    waiting,
  };
}
