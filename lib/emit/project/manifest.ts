import type { Plan } from "../../plan/plan.ts";
import { INSPECTOR, toolchain, versions } from "../../project/packages.ts";
import { packageOf } from "../../source/own-code.ts";
import { isProvided } from "../../targets/facts.ts";
import { loginScripts } from "../api/login.ts";
import { deployScripts } from "../deploy/deploy.ts";
import { isPublished, publishingFields } from "../deploy/registry.ts";
import { LOCAL_URL } from "../hosts/route.ts";
import { sortedByKey } from "../writers/json.ts";
import type { Module } from "../writers/module.ts";

export type Manifest = {
  name: string;
  version: string;
  description?: string;
  private?: true;
  bin?: Record<string, string>;
  type: "module";
  engines: { node: string };
  scripts: Record<string, string>;
  dependencies: Record<string, string>;
  devDependencies: Record<string, string>;
  allowScripts: Record<string, boolean>;
};

export function inspectorCommand({ servesStdio }: Plan): string {
  return `npx --yes ${INSPECTOR} ${servesStdio ? "node dist/index.js" : `--transport http --server-url ${LOCAL_URL}`}`;
}

/** The project's package.json. It depends on what its modules import, and on nothing else. */
export function manifest(plan: Plan, modules: readonly Module[]): Manifest {
  const runtime = new Map<string, string>();
  const development = new Map<string, string>(toolchain.map((name) => [name, versions[name]]));
  for (const { path, imports } of modules) {
    for (const name of imports.map(packageOf)) {
      if (isProvided(name, plan.target.id))
        (path.startsWith("src/") ? runtime : development).set(name, versions[name]);
      const types = `@types/${name}`;
      if (isProvided(types, plan.target.id)) development.set(types, versions[types]);
    }
  }
  for (const { name, version } of plan.dependencies)
    (name.startsWith("@types/") ? development : runtime).set(name, version);
  for (const name of runtime.keys()) development.delete(name);
  return {
    name: plan.packageName,
    version: plan.packageVersion,
    description: plan.project.server.description || undefined,
    ...(isPublished(plan) ? publishingFields(plan) : { private: true }),
    type: "module",
    engines: { node: `>=${plan.target.node}` },
    scripts: {
      // The tsx command would start Node twice.
      build: "node --import tsx scripts/build.ts",
      start: "node dist/index.js",
      dev: "tsx scripts/dev.ts",
      call: "tsx scripts/call.ts",
      ...loginScripts(plan),
      test: `tsx --test ${modules.flatMap(({ path }) => (path.endsWith(".test.ts") && path.startsWith("test/") ? path : [])).join(" ")}`,
      typecheck: "tsc",
      hosts: "tsx scripts/hosts.ts",
      ...(plan.servesStdio && { preinspect: "npm run build" }),
      inspect: inspectorCommand(plan),
      ...deployScripts(plan),
    },
    dependencies: sortedByKey(runtime),
    devDependencies: sortedByKey(development),
    // npm warns of an install script that is neither allowed nor denied. esbuild works without its own.
    allowScripts: { esbuild: false },
  };
}

export const compilerConfig = {
  compilerOptions: {
    target: "ES2023",
    lib: ["ES2023"],
    module: "NodeNext",
    types: ["node"],
    strict: true,
    isolatedModules: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["src", "test", "scripts"],
};
