import type { Plan } from "../plan/plan.ts";
import type { Planned } from "../plan/registrations.ts";
import type { Registration, Setting } from "../project/types.ts";
import {
  array,
  call,
  type Code,
  type Entry,
  identifier,
  imported,
  lines,
  object,
  text,
  ts,
} from "./code.ts";
import { featureEntries } from "./features.ts";
import { lazyModule, type Module, module, specifier } from "./module.ts";
import { runtime, runtimeType } from "./runtime-names.ts";

export const SERVER = "src/server.ts";

export function serverInfo({ project, packageName, packageVersion }: Plan): Code {
  const { name, version, description } = project.server;
  return object([
    ["name", text(name || packageName)],
    ["version", text(version || packageVersion)],
    ["description", description !== "" && text(description)],
  ]);
}

export const frontEntry = ({ searchPrefix }: Plan): Entry => [
  "front",
  searchPrefix !== undefined && call(runtime("search", "searchMode"), text(searchPrefix)),
];

export function serverModule(plan: Plan): Module {
  const optional = [frontEntry(plan), ...featureEntries(plan.features)];
  const server = lazyModule(SERVER, () => {
    const { instructions } = plan.project.server;
    const tools = plan.tools.map(({ item, path, registerName }): Entry => [
      item.name,
      ts`async () => (await import(${text(specifier(SERVER, path))})).${identifier(registerName)}`,
    ]);
    const registers = (list: Planned<Registration>[]): Code =>
      array(list.map(({ registerName, path }) => imported(registerName, path)));
    const definition = object(
      [
        ["info", serverInfo(plan)],
        ["instructions", instructions !== "" && text(instructions)],
        ...optional,
        ["tools", object(tools, true)],
        ["resources", registers(plan.resources)],
        ["prompts", registers(plan.prompts)],
      ],
      true,
    );
    return ts`export const definition: ${runtimeType("dispatch", "ServerDefinition")} = ${definition};`;
  });
  return { ...server, imports: module(SERVER, object(optional)).imports };
}

/** A secret's default would be its value, written into the code. */
export const defaultOf = ({ secret, default: fallback }: Setting): string | undefined =>
  secret ? undefined : fallback || undefined;

export function settingsModule({ settings, servesHttp }: Plan): Module {
  return lazyModule("src/settings.ts", () => {
    const entries = settings.map((setting): Entry => {
      const fallback = defaultOf(setting);
      return [
        setting.name,
        object([
          ["description", setting.description !== "" && text(setting.description)],
          ["required", setting.required && ts`true`],
          ["secret", setting.secret && ts`true`],
          ["default", fallback !== undefined && text(fallback)],
          [
            "header",
            servesHttp && setting.callerHeader !== undefined && text(setting.callerHeader),
          ],
        ]),
      ];
    });
    return lines([
      ts`/** The environment variables that handlers read through \`context.settings\`. */`,
      ts`export const settingDefinitions = ${object(entries, true)} satisfies Record<string, ${runtimeType("environment", "SettingDefinition")}>;`,
    ]);
  });
}
