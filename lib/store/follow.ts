import { planApis, type PlannedApi } from "../plan/apis.ts";
import { followApis } from "../project/follow-apis.ts";
import { isUnambiguous, mapOwnCode } from "../project/edits-rename.ts";
import { followExamples } from "../project/follow-examples.ts";
import { followRequests } from "../project/follow-request.ts";
import { isIdentifier } from "../project/names.ts";
import type { Project } from "../project/types.ts";

const API_IMPORT = /(\bimport\s*\{)([^{}]*)(\}\s*from\s*["'][./]+\/apis\/)([\w-]+)(\.js["'])/g;

const stemOf = ({ path }: PlannedApi): string => path.slice("src/apis/".length, -".ts".length);
const word = (name: string, after = ""): RegExp =>
  new RegExp(`(?<![\\w$])${name}(?![\\w$])${after}`, "g");

function withImportsMoved(code: string, moves: ReadonlyMap<string, PlannedApi[]>): string {
  const renames: [from: string, to: string][] = [];
  const moved = code.replace(API_IMPORT, (whole, open, names: string, middle, stem, end) => {
    const [was, api] = moves.get(stem) ?? [];
    if (!was || !api) return whole;
    const [from, to] = [was.constantName, api.constantName];
    // Any use but a call could be a key or text, so then the code keeps its own name for the API.
    const otherUses = code.match(word(from, "(?!\\.(send|request)[(<])"))?.length;
    const isAliased = word(from, "\\s+as\\b").test(names);
    const canRename = !isAliased && otherUses === 1 && !word(to).test(code);
    if (canRename) renames.push([from, to]);
    const imported = names
      .replace(word(from), canRename || isAliased ? to : `${to} as ${from}`)
      .replace(word(`${to} as ${to}`), to);
    return open + imported + middle + stemOf(api) + end;
  });
  return renames.reduce((text, [from, to]) => text.replace(word(from), to), moved);
}

/** An API's file and constant are named after it, and own code imports both. */
function followApiNames(before: Project, after: Project): Project {
  if (before.apis === after.apis) return after;
  const now = planApis(after.apis, after.settings).apis;
  const moves = new Map<string, PlannedApi[]>();
  for (const [id, was] of planApis(before.apis, before.settings).apis) {
    const api = now.get(id);
    if (api && api.path !== was.path) moves.set(stemOf(was), [was, api]);
  }
  return moves.size > 0 ? mapOwnCode(after, (code) => withImportsMoved(code, moves)) : after;
}

const SECURITY = /\bsecurity:\s*\[(?:\s*\[[^[\]]*\],?)*\s*\]/g;

/** A converted request names its credentials. Only code that imports their API can mean them. */
function followCredentialNames(before: Project, after: Project): Project {
  if (before.apis === after.apis) return after;
  const earlier = planApis(before.apis, before.settings).apis;
  return [...planApis(after.apis, after.settings).apis].reduce((project, [id, api]) => {
    const names = new Map<string, string>(
      [...(earlier.get(id)?.credentialNames ?? [])].flatMap(([credential, from]) => {
        const to = api.credentialNames.get(credential);
        return to && to !== from ? [[`"${from}"`, `"${to}"`] as const] : [];
      }),
    );
    if (names.size === 0) return project;
    return mapOwnCode(project, (code) => {
      const stems = new Set([...code.matchAll(API_IMPORT)].map((match) => match[4]));
      if (stems.size !== 1 || !stems.has(stemOf(api))) return code;
      return code.replace(SECURITY, (list) =>
        list.replace(/"\w+"/g, (name) => names.get(name) ?? name),
      );
    });
  }, after);
}

const SETTING_USE = /(\bsettings\.|\bbaseUrl:\s*"|\brequireSetting\(\s*context,\s*")([\w$]+)/g;

function followSettingNames(before: Project, after: Project): Project {
  if (before.settings === after.settings) return after;
  return after.settings.reduce((project, { id, name: to }, index) => {
    const was = before.settings[index];
    if (was?.id !== id || was.name === to) return project;
    if (!isIdentifier(to) || !isUnambiguous(before.settings, index, to)) return project;
    return mapOwnCode(project, (code) =>
      code.replace(SETTING_USE, (whole, lead, name) => (name === was.name ? lead + to : whole)),
    );
  }, after);
}

/** An edit together with what must follow from it, as one step. */
export function followEdit(before: Project, after: Project): Project {
  return [
    followRequests,
    followApis,
    followApiNames,
    followCredentialNames,
    followSettingNames,
    followExamples,
  ].reduce((project, follow) => follow(before, project), after);
}
