import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { hashText } from "../hash.ts";
import type { Json, JsonObject } from "../schema/types.ts";
import type { Draft } from "./draft.ts";
import { entriesOf, isObject, MANIFEST, parseObject } from "./manifest.ts";

export const LOCKFILE = "package-lock.json";

const installedLists = ["dependencies", "optionalDependencies", "peerDependencies"];
const lists = [...installedLists, "devDependencies"];

type Packages = Map<string, Json>;

const packagesOf = (lockText: string | undefined): Packages =>
  entriesOf(parseObject(lockText)?.packages);

/** npm rewrites the lockfile, so it is never a conflict: it follows the draft's package.json. */
export function settleLockfile(
  draft: Draft,
  generated: string | undefined,
  recordedHash: string | undefined,
): void {
  const path = LOCKFILE;
  const text = draft.get(path);
  const manifest = parseObject(draft.get(MANIFEST));
  if (text === null || !manifest) return;
  const isOurs = text === undefined || hashText(text) === recordedHash;

  if (isOurs && generated && lockFits(generated, manifest)) {
    if (text !== undefined && hashText(text) === hashText(generated)) return;
    draft.write(path, generated);
    draft.report({ action: text === undefined ? "create" : "update", path });
    return;
  }
  if (text === undefined || lockFits(text, manifest)) return;
  const merged = mergeLock(text, generated, manifest);
  if (merged) {
    draft.write(path, merged);
    draft.report({ action: "merge", path });
  } else if (isOurs) {
    draft.remove(path);
    draft.report({ action: "remove", path, note: "npm install writes a new one" });
  } else {
    draft.report({ action: "keep", path, note: "run npm install to bring it in step" });
  }
}

/** Whether a lockfile was made for the dependencies that a package.json asks for. */
function lockFits(lockText: string, manifest: JsonObject): boolean {
  const root = packagesOf(lockText).get("");
  return (
    isObject(root) &&
    lists.every((list) => {
      const [locked, wanted] = [entriesOf(root[list]), entriesOf(manifest[list])];
      return locked.size === wanted.size && [...wanted].every(([n, v]) => locked.get(n) === v);
    })
  );
}

/** The entry that Node would find for a name, from the package at a path. */
function resolve(packages: Packages, from: string, name: string): string | undefined {
  const path = `${from && `${from}/`}node_modules/${name}`;
  if (packages.has(path)) return path;
  const parent = from.slice(0, Math.max(0, from.lastIndexOf("/node_modules/")));
  return from ? resolve(packages, parent, name) : undefined;
}

/** Every entry that the root's lists lead to, or undefined if one is missing or out of range. */
function reachable(packages: Packages, rootLists: string[]): Map<string, JsonObject> | undefined {
  const found = new Map([["", packages.get("") as JsonObject]]);
  for (const [path, entry] of found) {
    for (const list of path ? installedLists : rootLists) {
      for (const [name, range] of entriesOf(entry[list])) {
        const peer = entriesOf(entry.peerDependenciesMeta).get(name);
        if (list === "peerDependencies" && isObject(peer) && peer.optional) continue;
        const at = resolve(packages, path, name);
        if (!at && path && list === "optionalDependencies") continue;
        const target = at && packages.get(at);
        if (!at || !isObject(target) || typeof target.version !== "string") return undefined;
        if (typeof range === "string" && validRange(range) && !satisfies(target.version, range)) {
          return undefined;
        }
        found.set(at, target);
      }
    }
  }
  return found;
}

/**
 * A lockfile for a merged package.json, put together from the owner's and the generated one, so
 * that `npm ci` keeps working. Undefined when only npm can work it out.
 */
function mergeLock(
  ownersText: string,
  generatedText: string | undefined,
  manifest: JsonObject,
): string | undefined {
  const [owners, generated] = [packagesOf(ownersText), packagesOf(generatedText)];
  const oldRoot = owners.get("");
  if (!isObject(oldRoot) || manifest.workspaces) return undefined;
  const identity = { name: manifest.name, version: manifest.version };
  const wanted = Object.fromEntries(lists.map((list) => [list, manifest[list]]));
  const root = ["", { ...oldRoot, ...identity, ...wanted } as JsonObject] as const;

  // The owner's versions win where they can, since they may hold a security update.
  for (const packages of [
    new Map([...generated, ...owners, root]),
    new Map([...owners, ...generated, root]),
  ]) {
    const all = reachable(packages, lists);
    const shipped = reachable(packages, installedLists);
    if (!all || !shipped) continue;
    const entries = [...all]
      .sort(([a], [b]) => a.localeCompare(b, "en"))
      .map(([path, entry]) => [
        path,
        { ...entry, dev: shipped.has(path) ? undefined : true, devOptional: undefined },
      ]);
    const lock = { ...parseObject(ownersText), ...identity, packages: Object.fromEntries(entries) };
    return `${JSON.stringify(lock, null, 2)}\n`;
  }
  return undefined;
}
