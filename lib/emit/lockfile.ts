import type { SdkTarget } from "../project/types.ts";
import sdk1 from "./locks/sdk-1.lock.json" with { type: "json" };
import sdk2 from "./locks/sdk-2.lock.json" with { type: "json" };
import type { Manifest } from "./manifest.ts";

type LockedPackage = {
  version: string;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
};
type Packages = Record<string, LockedPackage>;

const locks: Record<SdkTarget, Packages> = { "sdk-1": sdk1, "sdk-2": sdk2 };

/** The target's tested lockfile, pruned to the packages that this manifest leads to. */
export function lockfile(manifest: Manifest, target: SdkTarget): unknown {
  const { name, version, bin, dependencies, devDependencies, engines } = manifest;
  const all = locks[target];
  const production = reachable(all, Object.keys(dependencies));
  const development = reachable(all, Object.keys(devDependencies));
  const packages = Object.entries(all)
    .filter(([path]) => production.has(path) || development.has(path))
    .map(([path, locked]) => [path, production.has(path) ? locked : { ...locked, dev: true }]);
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

function reachable(all: Packages, roots: string[]): Set<string> {
  const paths = new Set(roots.map((name) => `node_modules/${name}`));
  for (const path of paths) {
    const {
      dependencies,
      optionalDependencies,
      peerDependencies = {},
      peerDependenciesMeta,
    } = all[path] ?? {};
    const peers = Object.keys(peerDependencies).filter(
      (name) => !peerDependenciesMeta?.[name]?.optional,
    );
    for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers])
      paths.add(locate(all, path, name));
  }
  return paths;
}

/** As Node does: in the importer's own node_modules, then in each one above it. */
function locate(all: Packages, importer: string, name: string): string {
  const nested = `${importer}/node_modules/${name}`;
  if (nested in all) return nested;
  const parentEnd = importer.lastIndexOf("/node_modules/");
  return parentEnd < 0 ? `node_modules/${name}` : locate(all, importer.slice(0, parentEnd), name);
}
