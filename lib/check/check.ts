import { memoize } from "../memo.ts";
import { registrationKinds } from "../project/choices.ts";
import type { Project, Registration, Resource, Tool } from "../project/types.ts";
import { checkCompletion, checkFeatures, checkScopes } from "./access.ts";
import { checkApi, type RequestScope, requestScope } from "./apis.ts";
import { checkExamples } from "./examples.ts";
import {
  checkDependency,
  checkModule,
  type CodeScope,
  codeScope,
  dependenciesAreUnique,
  modulesAreUnique,
} from "./own-code.ts";
import { type Problem, under } from "./problem.ts";
import { checkPrompt, promptsAreUnique } from "./prompts.ts";
import { checkRequest } from "./requests.ts";
import { checkResource, resourcesAreUnique } from "./resources.ts";
import { checkNamedSchema } from "./schema.ts";
import { checkServer } from "./server.ts";
import { checkSetting, settingsAreUnique } from "./settings.ts";
import { checkTool, toolsAreUnique } from "./tools.ts";

const placed = memoize((problems: Problem[], list: string, index: number) =>
  under([list, index], problems),
);

/** Runs a rule on each item of a list, and again only when the item or the rule's other arguments change. */
function forEach<Item extends object, Rest extends unknown[]>(
  list: keyof Project,
  rule: (item: Item, ...rest: Rest) => Problem[],
): (items: readonly Item[], ...rest: Rest) => Problem[] {
  const remembered = memoize(rule);
  return (items, ...rest) =>
    items.flatMap((item, index) => placed(remembered(item, ...rest), list, index));
}

const checkSettings = forEach("settings", checkSetting);
const checkApis = forEach("apis", checkApi);
const checkToolRequests = forEach<Tool, [RequestScope]>("tools", checkRequest);
const checkResourceRequests = forEach<Resource, [RequestScope]>("resources", checkRequest);
const checkTools = forEach("tools", checkTool);
const checkResources = forEach("resources", checkResource);
const checkPrompts = forEach("prompts", checkPrompt);
const checkAccess = registrationKinds.map((kind) => {
  const run = forEach(kind, (item: Registration, scope: CodeScope) => [
    ...checkScopes(item),
    ...checkCompletion(item, scope),
  ]);
  return (project: Project, scope: CodeScope) => run(project[kind], scope);
});
const exampleChecks = registrationKinds.map(
  (kind) => [kind, forEach(kind, checkExamples)] as const,
);
const checkSchemas = forEach("schemas", checkNamedSchema);
const checkModules = forEach("modules", checkModule);
const checkDependencies = forEach("dependencies", checkDependency);

/** Every problem of a project, errors first. */
export function check(project: Project): Problem[] {
  const { server, settings, tools, resources, prompts, schemas, modules, dependencies } = project;
  const requests = requestScope(project.apis, settings);
  const scope = codeScope(modules, dependencies, server.target, requests.files);
  const problems = [
    under(["server"], checkServer(server)),
    checkSettings(settings),
    settingsAreUnique(settings),
    checkTools(tools, server.name, schemas, scope),
    toolsAreUnique(tools),
    checkApis(project.apis, requests.settings),
    checkToolRequests(tools, requests),
    checkResourceRequests(resources, requests),
    checkResources(resources, scope),
    resourcesAreUnique(resources),
    checkPrompts(prompts, scope),
    promptsAreUnique(prompts),
    ...checkAccess.map((run) => run(project, scope)),
    checkFeatures(project),
    exampleChecks.flatMap(([kind, checkEach]) => checkEach(project[kind], schemas)),
    checkSchemas(schemas, schemas),
    checkModules(modules, scope),
    modulesAreUnique(modules),
    checkDependencies(dependencies, server.target),
    dependenciesAreUnique(dependencies),
  ].flat();
  return [
    ...problems.filter(({ severity }) => severity === "error"),
    ...problems.filter(({ severity }) => severity !== "error"),
  ];
}
