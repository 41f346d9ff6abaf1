// Writes the files of lib/runtime into a module, as they will stand in a generated project, and what
// they export into another. A third gets the built-in views.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { specifier } from "../lib/emit/writers/module.ts";
import { type Embedded, runtimeExports } from "./runtime-exports.ts";
import { viewDocumentsModule } from "./view-documents.ts";

const root = new URL("../", import.meta.url);
const runtime = new URL("lib/runtime/", root);

const IMPORT = /(?<=\bfrom |\bimport\()"([^"]+)"/g;
const TARGET_FOLDER = /^(sdk-\d|askr)\//;
/** These sort the source. A project has their files one folder up, since it gets few of them. */
const GROUP = /^(core|schema|http|search|secrets)\/|(?<=^api\/)(request|send|reply)\//;
const VARIANT = /\.(stdio|http|both|stand-in|every-project)(?=\.ts$)/;

/**
 * A file under project/ goes to the same place in the project, and any other to src/runtime/. A
 * target's folder, or a suffix before .ts, names the projects that get it and is not part of the path.
 * A target's file takes the place of a common one with the same path.
 */
function place(source: string): { path: string; variant?: string } {
  const variant = TARGET_FOLDER.exec(source)?.[1] ?? VARIANT.exec(source)?.[1];
  const path = source.replace(TARGET_FOLDER, "").replace(GROUP, "").replace(VARIANT, "");
  return {
    path: path.startsWith("project/") ? path.slice("project/".length) : `src/runtime/${path}`,
    variant,
  };
}

function embed(source: string): Embedded {
  const { path, variant } = place(source);
  const imports = new Set<string>();
  const text = readFileSync(new URL(source, runtime), "utf8").replace(
    IMPORT,
    (quoted, from: string) => {
      const isOurs = from.startsWith(".") && from.endsWith(".ts");
      const target = isOurs ? place(posix.join(posix.dirname(source), from)).path : from;
      imports.add(target);
      return isOurs ? JSON.stringify(specifier(path, target)) : quoted;
    },
  );
  return { path, variant, imports: [...imports], text };
}

const sources = readdirSync(runtime, { recursive: true, encoding: "utf8" })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => path.endsWith(".ts") && !/\.(test|stand-in)\.ts$/.test(path))
  .sort();
const { version } = JSON.parse(readFileSync(new URL("package.json", root), "utf8")) as {
  version: string;
};
const files = sources.map(embed);

/** An unchanged file is left alone, since a test that runs meanwhile may be reading it. */
function save(path: string, text: string): void {
  const file = new URL(path, root);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

save(
  "lib/emit/embedded.generated.ts",
  `// Written by scripts/embed.ts.
export type EmbeddedFile = { path: string; variant?: string; imports: string[]; text: string };
export const generatorVersion = ${JSON.stringify(version)};
export const embeddedFiles: EmbeddedFile[] = ${JSON.stringify(files, null, 2)};
`,
);
save(
  "lib/check/runtime-exports.generated.ts",
  `// Written by scripts/embed.ts.
import type { Target } from "../project/types.ts";
export const runtimeExports: Record<Target, Record<string, string>> = ${JSON.stringify(runtimeExports(files), null, 2)};
`,
);
save("lib/emit/views/documents.generated.ts", viewDocumentsModule());
