import { memoize } from "../../memo.ts";
import type { Plan } from "../../plan/plan.ts";
import { viewsOf } from "../../plan/views.ts";
import { type EmbeddedFile, embeddedFiles } from "../embedded.generated.ts";
import { file } from "../file.ts";
import type { Module } from "../writers/module.ts";
import { withExpected } from "./server-test.ts";

const TEST = "test/server.test.ts";
const ENTRY_POINTS = [
  "src/index.ts",
  "scripts/build.ts",
  "scripts/call.ts",
  "scripts/dev.ts",
  "scripts/hosts.ts",
  TEST,
];

export const asModule = memoize(({ path, text, imports }: EmbeddedFile): Module => ({
  ...file(path, () => text),
  imports,
}));

/** The files of lib/runtime that the entry points and the project's own modules lead to. */
export function embeddedModules(
  plan: Plan,
  modules: readonly Module[],
  moreEntryPoints: readonly string[],
): Module[] {
  const { target, transport } = plan.project.server;
  const variants = new Set([undefined, "every-project", target, transport]);
  const available = new Map(
    embeddedFiles
      .filter(({ variant }) => variants.has(variant))
      // The later of two files with one path wins, and that is the target's own.
      .sort((a, b) => Number(a.variant === target) - Number(b.variant === target))
      .map((entry) => [entry.path, entry]),
  );
  const wanted = new Set([...ENTRY_POINTS, ...moreEntryPoints]);
  if (plan.features.loadsLazily) wanted.add("scripts/tool-list.ts").add("scripts/list-tools.ts");
  if (viewsOf(plan).length > 0) wanted.add("scripts/views.ts");
  for (const { imports } of modules) for (const path of imports) wanted.add(path);
  const found: Module[] = [];
  for (const path of wanted) {
    const entry = available.get(path);
    if (!entry) continue;
    found.push(path === TEST ? withExpected(asModule(entry), plan) : asModule(entry));
    for (const next of entry.imports) wanted.add(next);
  }
  return found;
}
