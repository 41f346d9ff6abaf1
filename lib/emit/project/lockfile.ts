import { versions } from "../../project/packages.ts";
import type { Target } from "../../project/types.ts";
import { asObject } from "../../schema/json.ts";
import type { JsonObject } from "../../schema/types.ts";
import { isProvided } from "../../targets/facts.ts";
import { dependencyLists, installedLists, reachable } from "./lock-walk.ts";
import type { Manifest } from "./manifest.ts";

/**
 * The target's tested lockfile, pruned to the packages that this manifest leads to. Extra
 * dependencies are named but have no entry: npm install adds those, and leaves the rest pinned.
 */
export function lockfile(manifest: Manifest, target: Target, lock: JsonObject): unknown {
  const { name, version, bin, dependencies, devDependencies, engines } = manifest;
  const all = new Map(Object.entries(lock));
  const tested = (list: Record<string, string>): JsonObject =>
    Object.fromEntries(
      Object.entries(list).filter(
        ([name, range]) => isProvided(name, target) && range === versions[name],
      ),
    );
  const root = { dependencies: tested(dependencies), devDependencies: tested(devDependencies) };
  const needed = reachable(all, root, dependencyLists);
  const shipped = reachable(all, root, installedLists);
  if (!needed || !shipped) throw new Error(`The lockfile of ${target} lacks a package.`);
  const packages = [...all.keys()]
    .filter((path) => needed.has(path))
    .map((path) => [path, shipped.get(path) ?? forDevelopment(asObject(all.get(path)))]);
  return {
    name,
    version,
    lockfileVersion: 3,
    requires: true,
    packages: {
      "": { name, version, dependencies, bin, devDependencies, engines },
      ...Object.fromEntries(packages),
    },
  };
}

/** The keys are in npm's order, or the first npm install would rewrite hundreds of lines. */
function forDevelopment(entry: JsonObject): object {
  const { version, integrity, cpu } = entry;
  return { version, integrity, cpu, dev: true, ...entry };
}
