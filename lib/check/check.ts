import { checkBehaviour, type Scopes } from "../behaviours/checks.ts";
import { servedTools } from "../behaviours/served.ts";
import { memoize, type UpToThree } from "../memo.ts";
import { registrationKinds } from "../project/choices.ts";
import type { Project, Registration, Tool } from "../project/types.ts";
import { isUntouched } from "../edit/untouched.ts";
import { reusedSchemas } from "../schema/reused-schemas.ts";
import { checkViews } from "../views/checks.ts";
import { checkCompletion, checkFeatures, checkScopes } from "./server/access.ts";
import { checkApi, foldersFitServer, type RequestScope, requestScope } from "./server/apis.ts";
import { targetRules } from "../targets/checks.ts";
import { checkExamples } from "./registrations/examples.ts";
import { withoutClashingRenames } from "./clashing-renames.ts";
import { withCommonWarningsFolded } from "./common-warnings.ts";
import { checkForHosts, inputsAreFinite } from "./registrations/hosts.ts";
import { type CodeScope, generatedFiles } from "./code/importable.ts";
import { mentionedToolsExist } from "./registrations/mentions.ts";
import { templatesAreDistinct } from "./registrations/overlap.ts";
import {
  checkDependency,
  checkModule,
  checkOwnCode,
  codeScope,
  dependenciesAreUnique,
  modulesAreUnique,
} from "./code/own-code.ts";
import { isError, type Problem, under } from "./problem.ts";
import { checkPrompt, promptsAreUnique } from "./registrations/prompts.ts";
import { checkResource, resourcesAreUnique } from "./registrations/resources.ts";
import { checkNamedSchema } from "./schemas/schema.ts";
import { holdsNoSecret, withoutSecrets } from "./server/secrets.ts";
import { checkServer } from "./server/server.ts";
import { checkSetting, settingsAreUnique } from "./server/settings.ts";
import { descriptionsDiffer } from "./registrations/similar.ts";
import { checkTool, toolsAreUnique } from "./registrations/tools.ts";
import { databasesOf } from "../project/databases.ts";
import { checkDatabase, databasesFitServer } from "./server/databases.ts";

const placed = memoize((problems: Problem[], list: string, index: number) =>
  under([list, index], problems),
);

/** Runs a rule on each item of a list, and again only when the item or the rule's other arguments change. */
function forEach<Item extends object, Rest extends UpToThree>(
  list: keyof Project,
  rule: (item: Item, ...rest: Rest) => Problem[],
): (items: readonly Item[], ...rest: Rest) => Problem[] {
  const remembered = memoize((item: Item, ...rest: Rest) =>
    rule(item, ...rest).map((problem) => ({
      ...problem,
      message: withoutSecrets(problem.message),
    })),
  );
  return (items, ...rest) => {
    const found: Problem[][] = [];
    items.forEach((item, index) => {
      const problems = remembered(item, ...rest);
      if (problems.length > 0) found.push(placed(problems, list, index));
    });
    return found.flat();
  };
}

/** An item that was just added has no mistakes yet. */
const onceBegun =
  <Item extends Registration, Rest extends unknown[]>(
    rule: (item: Item, ...rest: Rest) => Problem[],
  ) =>
  (item: Item, ...rest: Rest): Problem[] =>
    isUntouched(item) ? [] : rule(item, ...rest);

const checkSettings = forEach("settings", checkSetting);
const checkApis = forEach("apis", checkApi);
const checkDatabases = forEach("databases", checkDatabase);
const schemasOf = reusedSchemas(({ input, output }: Tool) => [input, output]);
const checkToolOnce = memoize(onceBegun(checkTool));
const checkTools = forEach("tools", (...[tool, name, schemas]: Parameters<typeof checkTool>) =>
  checkToolOnce(tool, name, schemasOf(tool, schemas)),
);
const checkToolsForHosts = forEach("tools", onceBegun(checkForHosts));
const checkResources = forEach("resources", onceBegun(checkResource));
const checkPrompts = forEach("prompts", onceBegun(checkPrompt));
const checkAccess = registrationKinds.map((kind) => {
  const run = forEach(kind, (item: Registration) => [
    ...checkScopes(item),
    ...checkCompletion(item),
  ]);
  return (project: Project) => run(project[kind]);
});
const scopesOf = memoize(
  (code: CodeScope, requests: RequestScope, schemas: Scopes["schemas"]): Scopes => ({
    code,
    requests,
    schemas,
  }),
);
const checkAnswers = registrationKinds.map((kind) => {
  const run = forEach(kind, (item: Registration, scopes: Scopes) => [
    ...checkBehaviour(item, scopes),
    ...checkOwnCode(item, scopes.code),
  ]);
  return (project: Project, scopes: Scopes) => run(project[kind], scopes);
});
const exampleChecks = registrationKinds.map(
  (kind) => [kind, forEach(kind, checkExamples)] as const,
);
const checkSchemas = forEach("schemas", checkNamedSchema);
const checkModules = forEach("modules", checkModule);
const checkDependencies = forEach("dependencies", checkDependency);
const checkSecrets = (
  [...registrationKinds, "settings", "databases", "schemas", "modules"] as const
).map((list) => {
  const run = forEach(list, holdsNoSecret);
  return (project: Project) => run(project[list] ?? []);
});

/** Every problem of a project, errors first. */
export function check(project: Project): Problem[] {
  const found = [
    under(["server"], holdsNoSecret(project.server)),
    ...checkSecrets.map((run) => run(project)),
    checkDesign(project),
  ].flat();
  const warnings = withCommonWarningsFolded(found).filter((problem) => !isError(problem));
  return [...errorsOf(project), ...withoutClashingRenames(warnings, project)];
}

/** This spares the search of every text for secrets, which can only warn. */
export const errorsOf = memoize((project: Project): Problem[] =>
  withoutClashingRenames(checkDesign(project).filter(isError), project),
);

const checkDesign = memoize((project: Project): Problem[] => {
  const { server, settings, tools, resources, prompts, schemas, modules, dependencies } = project;
  const requests = requestScope(project.apis, settings, databasesOf(project));
  const generated = generatedFiles(schemas, project.apis, requests, settings);
  const scope = codeScope(modules, dependencies, server.target, generated);
  // Where an import had no room for a prefix, to ask for one would give its names two styles.
  const isUnprefixed = project.imports?.some(({ toolPrefix }) => toolPrefix === "");
  return [
    under(["server"], checkServer(server)),
    checkSettings(settings),
    settingsAreUnique(settings),
    checkTools(tools, isUnprefixed ? "" : server.name, schemas),
    toolsAreUnique(tools),
    checkToolsForHosts(tools, server.name, server.searchMode),
    inputsAreFinite(project),
    descriptionsDiffer(tools),
    mentionedToolsExist(project),
    checkApis(project.apis, requests.settings),
    checkDatabases(databasesOf(project), requests.settings),
    databasesFitServer(project),
    foldersFitServer(project),
    checkResources(resources),
    resourcesAreUnique(resources),
    templatesAreDistinct(resources),
    checkPrompts(prompts),
    promptsAreUnique(prompts),
    ...checkAnswers.map((run) => run(project, scopesOf(scope, requests, schemas))),
    ...checkAccess.map((run) => run(project)),
    targetRules[server.target](project),
    checkFeatures(project),
    checkViews(project),
    exampleChecks.flatMap(([kind, checkEach]) =>
      checkEach(kind === "tools" ? servedTools(project) : project[kind], schemas),
    ),
    checkSchemas(schemas, schemas),
    checkModules(modules, scope),
    modulesAreUnique(modules),
    checkDependencies(dependencies, server.target),
    dependenciesAreUnique(dependencies),
  ].flat();
});
