// Prints src/server.ts for the SDKs: one function that puts the server together.
import { factsOf } from "../../behaviours/facts.ts";
import { loginApis } from "../../emit/api/login.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Planned } from "../../plan/registrations.ts";
import { viewsOf } from "../../plan/views.ts";
import type { Registration } from "../../project/types.ts";
import {
  block,
  call,
  type Code,
  type Entry,
  identifier,
  imported,
  lines,
  object,
  paragraphs,
  text,
  ts,
  value,
} from "../../emit/writers/code.ts";
import { endpointModule, signInCode } from "../../emit/project/endpoint.ts";
import { type Module, specifier } from "../../emit/writers/module.ts";
import { runtime, runtimeType } from "../../emit/runtime-names.ts";
import {
  SERVER,
  extend,
  infoDeclaration,
  searchEntry,
  serverModule,
} from "../../emit/project/server-parts.ts";
import { addViews, viewModules } from "./views.ts";

/** Past this many resources and prompts, a stateless endpoint gains by leaving them out of a tool's call. */
const MANY = 10;

export function serverModules(plan: Plan): Module[] {
  const { scopes, keepsSessions } = plan.features;
  // With one tool it is quick to build, and has every import of the runtime.
  const outline = serverCode(plan, { tools: plan.tools.slice(0, 1), others: [] });
  const whole = (): Code =>
    serverCode(plan, { tools: plan.tools, others: [...plan.resources, ...plan.prompts] });
  const signIn = signInCode(plan);
  const serving = keepsSessions
    ? runtime("features/sessions", "keepSessions")
    : runtime("endpoint", "stateless");
  const admitted = scopes.length > 0 && call(ts`${imported("access", SERVER)}.admit`, serving);
  const options = object([
    ["info", imported("info", SERVER)],
    ["createServer", imported("createServer", SERVER)],
    ["signIn", signIn && call(runtime("access/require-sign-in", "requireSignIn"), signIn)],
    ["serve", admitted || (keepsSessions && serving)],
  ]);
  return [
    serverModule(whole, outline),
    ...viewModules(plan),
    ...(plan.servesHttp ? [endpointModule(options)] : []),
  ];
}

type Listed = { tools: Planned<Registration>[]; others: Planned<Registration>[] };

function serverCode(plan: Plan, { tools, others }: Listed): Code {
  const { scopes, pageSize, announces, loadsLazily, keepsSessions, listsFully } = plan.features;
  const hasScopes = scopes.length > 0;
  const listSchema = listsFully ? runtime("list-schema", "listSchema") : undefined;
  const skipsOthers = plan.servesHttp && !keepsSessions && others.length > MANY;
  const registerOf = ({ registerName, path }: Planned<Registration>): Code =>
    ts`${imported(registerName, path)}(server)`;
  const ofOthers = [
    ...others.map((planned) => ts`${registerOf(planned)};`),
    ...(viewsOf(plan).length > 0 ? [ts`${addViews}(server);`] : []),
  ];
  const registrations = lines([
    ...(loadsLazily ? [] : tools).map(
      (tool) =>
        ts`${call(runtime("sdk", "forHosts"), registerOf(tool), ...(listSchema ? [listSchema] : []))};`,
    ),
    ...(skipsOthers
      ? [
          ts`// A request that calls a tool has no use for these.`,
          ts`if (method !== "tools/call") ${block(ofOthers)}`,
        ]
      : ofOthers),
    ts`${extend}(server);`,
  ]);

  const Server = loadsLazily ? runtime("lazy-tools", "LazyServer") : runtime("sdk", "McpServer");
  const [method, takesMethod] = skipsOthers ? [ts`, method`, ts`method?: unknown`] : [ts``, ts``];
  const steps = lines([
    ts`${runtime("sdk", "logCalls")}(server);`,
    plan.features.masks && ts`${runtime("mask-other-errors", "maskOtherErrors")}(server);`,
    // Paging comes first, so that it cuts the list that is left once scopes have hidden the rest.
    pageSize !== undefined &&
      ts`${runtime("features/paging", "sendListsInPages")}(server, ${value(pageSize)});`,
    hasScopes && ts`access.attach(server);`,
    announces &&
      ts`${runtime("features/announcements", "passOnAnnouncements")}(server, ${value(kindsOf(plan))});`,
  ]);
  const body = lines([
    ts`const server = ${call(ts`new ${Server}`, ts`info`, ts`options`)};`,
    steps,
    hasScopes ? ts`register(server${method});` : registrations,
    loadsLazily && ts`tools.attach(server);`,
    loginApis(plan).length > 0 && offerLogin(plan),
    ts`return server;`,
  ]);
  const McpServer = runtimeType("sdk", "McpServer");
  return paragraphs([
    infoDeclaration(plan),
    plan.features.traces && ts`await ${runtime("features/traces", "startTraces")}(info);`,
    ts`const options = ${serverOptions(plan)};`,
    loadsLazily && lazyDeclaration(plan, tools, listSchema),
    hasScopes &&
      ts`function register(server: ${McpServer}${skipsOthers ? ts`, ${takesMethod}` : ts``}): void ${block([registrations])}`,
    hasScopes &&
      ts`export const access = ${call(runtime("access/scopes", "scopes"), ts`register`, ...(loadsLazily ? [ts`tools`] : []))};`,
    lines([
      ts`/** One server serves one connection, which over HTTP can be one request. */`,
      ts`export function createServer(${takesMethod}): ${McpServer} ${block([body])}`,
    ]),
  ]);
}

/** It comes last, so that it sees the tool which a call in search mode ends at. */
function offerLogin({ tools }: Plan): Code {
  const notAgain = tools.flatMap(({ item }) =>
    item.confirm || (factsOf(item).runsOwnCode && !item.annotations.readOnly) ? item.name : [],
  );
  const given = notAgain.length > 0 ? [value(notAgain)] : [];
  return ts`${call(runtime("sdk-login", "offerLogin"), ts`server`, ...given)};`;
}

function kindsOf(plan: Plan): string[] {
  const { resources, prompts } = plan;
  return [
    "tools",
    ...(resources.length + viewsOf(plan).length > 0 ? ["resources"] : []),
    ...(prompts.length > 0 ? ["prompts"] : []),
  ];
}

function serverOptions(plan: Plan): Code {
  const { instructions } = plan.project.server;
  const { announces: listChanged } = plan.features;
  const capabilities = kindsOf(plan).map((kind): Entry => [
    kind,
    value({ listChanged, ...(listChanged && kind === "resources" && { subscribe: true }) }),
  ]);
  return object(
    [
      ["instructions", instructions !== "" && text(instructions)],
      ["openTelemetry", plan.features.traces && ts`true`],
      ["capabilities", object([["logging", ts`{}`], ...capabilities])],
    ],
    true,
  );
}

function lazyDeclaration(plan: Plan, tools: Planned<Registration>[], listSchema?: Code): Code {
  const loaders = tools.map(({ item, path, registerName }): Entry => [
    item.name,
    ts`async () => (await import(${text(specifier(SERVER, path))})).${identifier(registerName)}`,
  ]);
  const options: Entry[] = [
    ["listSchema", listSchema],
    searchEntry(plan),
    ["shownTo", plan.features.scopes.length > 0 && runtime("access/scopes", "toolsInScope")],
  ];
  const given = options.some(([, code]) => code) ? [object(options)] : [];
  return paragraphs([
    lines([
      ts`/** By the name that each file registers. A tool's file is loaded on its first call. */`,
      ts`const loaders = ${object(loaders, true)};`,
    ]),
    ts`export const tools = ${call(runtime("lazy-tools", "lazyTools"), ts`loaders`, ...given)};`,
  ]);
}
