import { placeOf, settingsOf } from "../../credentials/facts.ts";
import { memoize } from "../../memo.ts";
import { HTTP_TOKEN } from "../../behaviours/http/request.ts";
import { deploymentOf } from "../../project/deploy.ts";
import type { Api, Credential, Database, Project, Setting } from "../../project/types.ts";
import { httpUrl } from "../../runtime/api/request/request.ts";
import type { Path } from "../../schema/types.ts";
import { error, hasError, type Problem, setTo, under, warning } from "../problem.ts";
import { checkSetting, settingsAreUnique } from "./settings.ts";
import { checkDatabase } from "./databases.ts";

/** What requests and own code can use: the APIs, databases and settings that are not left out. */
export type RequestScope = {
  apis: readonly Api[];
  databases: readonly Database[];
  /** With those that are left out, which take file names too. */
  allDatabases: readonly Database[];
  settings: readonly Setting[];
};

export const requestScope = memoize(
  (
    all: readonly Api[],
    allSettings: readonly Setting[],
    allDatabases: readonly Database[] = [],
  ): RequestScope => {
    const repeated = new Set(settingsAreUnique(allSettings).map(({ path }) => path[1]));
    const settings = allSettings.filter(
      (setting, index) => !repeated.has(index) && !hasError(checkSetting(setting)),
    );
    const apis = all.filter((api) => !hasError(checkApi(api, settings)));
    const databases = allDatabases.filter((each) => !hasError(checkDatabase(each, settings)));
    return { apis, databases, allDatabases, settings };
  },
);

/** `settings` are those that the server will have. */
export function checkApi(api: Api, settings: readonly Setting[]): Problem[] {
  return [
    ...checkBaseUrl(api.baseUrlSetting, settings),
    ...api.credentials.flatMap((credential, index) =>
      under(["credentials", index], checkCredential(credential, settings)),
    ),
    ...checkSecurity(api.security, api),
    ...(api.bindings ?? []).flatMap(({ name, setting }, index) =>
      setting === undefined || settings.some(({ id }) => id === setting)
        ? []
        : unknownSetting(["bindings", index, "setting"], `"${name}"`),
    ),
    ...checkFolder(api, settings),
  ];
}

function checkFolder({ filesSetting }: Api, settings: readonly Setting[]): Problem[] {
  if (filesSetting === undefined) return [];
  const setting = settings.find(({ id }) => id === filesSetting);
  if (!setting) return [unknownSetting(["filesSetting"], "the files folder")];
  if (setting.callerHeader === undefined) return [];
  const message = `Callers send ${setting.name}, so they could read and write any folder of the server. Take its header away.`;
  return [error("folder-from-caller", ["filesSetting"], message)];
}

/** A Worker can write to /tmp, so a download would seem to be saved. */
export function foldersFitServer({ apis, server }: Project): Problem[] {
  if (!deploymentOf(server).choices.includes("worker")) return [];
  const message = "A Worker keeps no files between requests, so it cannot use this folder.";
  return apis.flatMap(({ filesSetting }, index) => {
    const path = ["apis", index, "filesSetting"];
    if (filesSetting === undefined) return [];
    return warning("folder-on-worker", path, message, setTo("Turn it off", path, undefined));
  });
}

export function unknownSetting(path: Path, what: string): Problem {
  return error(
    "api-setting-unknown",
    path,
    `The setting for ${what} is missing or has an error. Choose a setting, or fix it.`,
  );
}

function addressFromCaller(path: Path, { name }: Setting): Problem {
  return error(
    "address-from-caller",
    path,
    `Callers send ${name}, so they could aim this server and its credentials at any address. Take its header away.`,
  );
}

export function checkBaseUrl(settingId: string, settings: readonly Setting[]): Problem[] {
  const path = ["baseUrlSetting"];
  const setting = settings.find(({ id }) => id === settingId);
  if (!setting) return [unknownSetting(path, "the base URL")];
  if (setting.callerHeader !== undefined) return [addressFromCaller(path, setting)];
  if (!setting.default || httpUrl(setting.default)) return [];
  const message =
    `The default of ${setting.name} is not a base URL, so requests fail until it is set. ` +
    "Start it with https:// or http://, and put no user name or password in it.";
  return [warning("api-base-url", path, message)];
}

function checkCredential(credential: Credential, settings: readonly Setting[]): Problem[] {
  const problems = settingsOf(credential).flatMap(({ field, id, holds }) => {
    const setting = settings.find((each) => each.id === id);
    if (!setting) return [unknownSetting([field], `"${credential.name}"`)];
    if (holds === "address" && setting.callerHeader !== undefined)
      return [addressFromCaller([field], setting)];
    if (setting.secret || holds !== "secret") return [];
    const message = `${setting.name} holds a credential, but is not marked secret. Mark it, so that hosts and logs hide it.`;
    return [warning("credential-not-secret", [field], message)];
  });
  return [...problems, ...hasUsableName(credential)];
}

function hasUsableName(credential: Credential): Problem[] {
  const { in: place, name } = placeOf(credential);
  if (place === "query" ? name : HTTP_TOKEN.test(name)) return [];
  const what = place === "query" ? "query parameter" : place;
  const message = `"${name}" cannot be the name of a ${what}. Give the name that the API expects, such as api_key.`;
  return [error("credential-key", ["key"], message)];
}

export function checkSecurity(security: string[][], api: Api): Problem[] {
  return security.flatMap((ids, index) =>
    ids.every((id) => api.credentials.some((credential) => credential.id === id))
      ? []
      : [
          error(
            "credential-unknown",
            ["security", index],
            `This needs a credential that "${api.name}" no longer has. Choose another.`,
          ),
        ],
  );
}
