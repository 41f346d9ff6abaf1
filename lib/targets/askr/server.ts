import { limits } from "../../limits.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Planned } from "../../plan/registrations.ts";
import type { Registration } from "../../project/types.ts";
import {
  braces,
  call,
  type Code,
  imported,
  lines,
  object,
  paragraphs,
  text,
  ts,
  value,
} from "../../emit/writers/code.ts";
import { endpointModule, signInCode } from "../../emit/project/endpoint.ts";
import type { Module } from "../../emit/writers/module.ts";
import { runtime, runtimeType } from "../../emit/runtime-names.ts";
import {
  extend,
  infoDeclaration,
  searchEntry,
  SERVER,
  serverModule,
} from "../../emit/project/server-parts.ts";

export function askrServerModules(plan: Plan): Module[] {
  const whole = (): Code => serverCode(plan, [...plan.tools, ...plan.resources, ...plan.prompts]);
  const endpoint = plan.servesHttp ? [endpointModule(imported("definition", SERVER))] : [];
  return [serverModule(whole, serverCode(plan, [])), ...endpoint];
}

function serverCode(plan: Plan, registrations: Planned<Registration>[]): Code {
  const { features } = plan;
  const { instructions } = plan.project.server;
  const scopes = [...new Set(registrations.flatMap(({ item }) => item.scopes ?? []))].sort();
  const stated = instructions === "" ? [] : [ts`instructions: ${text(instructions)}`];
  const create = ts`${imported("createMcpServer", "@askrjs/server/mcp")}<${runtimeType("sdk", "Dependencies")}>`;
  const definition = object([
    ["info", ts`info`],
    ["mcp", ts`mcp`],
    ["pageSize", ts`pageSize`],
    searchEntry(plan),
    ["scopes", scopes.length > 0 && value(scopes)],
    ["signIn", signInCode(plan)],
    ["stateful", features.announces && ts`true`],
  ]);
  return paragraphs([
    infoDeclaration(plan),
    lines([
      features.pageSize === undefined &&
        ts`// Some hosts read only the first page of a list, and Askr's default is 50.`,
      ts`const pageSize = ${value(features.pageSize ?? limits.registrations)};`,
    ]),
    ts`const mcp = ${call(create, braces([ts`...info`, ...stated, ts`pageSize`]))};`,
    lines([
      ...registrations.map(({ registerName, path }) => ts`${imported(registerName, path)}(mcp);`),
      ts`${extend}(mcp);`,
    ]),
    lines([
      ts`export const definition: ${runtimeType("dispatch", "ServerDefinition")} = ${definition};`,
      ts`export const createServer = () => ${runtime("dispatch", "serverFor")}(definition);`,
    ]),
  ]);
}
