import { limits } from "../../limits.ts";
import type { Plan } from "../../plan/plan.ts";
import {
  array,
  braces,
  call,
  type Entry,
  imported,
  lines,
  object,
  paragraphs,
  text,
  ts,
  value,
} from "../code.ts";
import { callerSettingsFeature, signInEntry } from "../features.ts";
import { lazyModule, type Module, module } from "../module.ts";
import { runtimeType } from "../runtime-names.ts";
import { frontEntry, SERVER, serverInfo } from "../server.ts";

export function askrServerModule(plan: Plan): Module {
  const { features } = plan;
  const registrations = [...plan.tools, ...plan.resources, ...plan.prompts];
  const scopes = [...new Set(registrations.flatMap(({ item }) => item.scopes ?? []))].sort();
  const optional: Entry[] = [
    frontEntry(plan),
    ["scopes", scopes.length > 0 && value(scopes)],
    signInEntry(features),
    ["stateful", features.announces && ts`true`],
    ["features", features.readsCallerSettings && array([callerSettingsFeature])],
  ];
  const create = ts`${imported("createMcpServer", "@askrjs/server/mcp")}<${runtimeType("sdk", "Dependencies")}>`;

  const server = lazyModule(SERVER, () => {
    const { instructions } = plan.project.server;
    const stated = instructions === "" ? [] : [ts`instructions: ${text(instructions)}`];
    const options = braces([ts`...info`, ...stated, ts`pageSize`]);
    return paragraphs([
      ts`const info = ${serverInfo(plan)};`,
      lines([
        features.pageSize === undefined &&
          ts`// Some hosts read only the first page of a list, and Askr's default is 50.`,
        ts`const pageSize = ${value(features.pageSize ?? limits.registrations)};`,
      ]),
      ts`const mcp = ${call(create, options)};`,
      lines(
        registrations.map(({ registerName, path }) => ts`${imported(registerName, path)}(mcp);`),
      ),
      ts`export const definition: ${runtimeType("dispatch", "ServerDefinition")} = ${object([["info", ts`info`], ["mcp", ts`mcp`], ["pageSize", ts`pageSize`], ...optional])};`,
    ]);
  });
  return { ...server, imports: module(SERVER, lines([create, object(optional)])).imports };
}
