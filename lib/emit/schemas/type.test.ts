import { spawnSync } from "node:child_process";
import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  arbitrarySchema,
  namedSchemas,
  namedSchemaSource,
} from "../../testing/projects/schemas.ts";
import { temporaryFolder, writeFiles } from "../../testing/workspace.ts";
import { inferredType, zodSource } from "./schema-views.ts";

const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const runtime = (name: string, file: string) =>
  `import { ${name} } from ${JSON.stringify(inRepository(`lib/runtime/schema/${file}.ts`))};`;

// Assignment both ways would miss an optional key too many, and take any for unknown.
const HEAD = `import * as z from "zod";
${runtime("ignoreInherited", "inherited")}
${runtime("withJsonSchema", "json-schema")}
${runtime("withUniqueItems", "unique-items")}
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
${namedSchemaSource(namedSchemas)}`;

const FLAGS = "--noEmit --strict --skipLibCheck --module nodenext --allowImportingTsExtensions";

test("the type shown is z.infer of the source shown", async () => {
  const pairs = fc
    .sample(arbitrarySchema(), { seed: 1, numRuns: 600 })
    .map((schema) => [zodSource(schema, namedSchemas), inferredType(schema, namedSchemas)]);
  const wrongPair = ["z.object({ a: z.int() })", "{ a: number; b?: number }"];
  const lines = [wrongPair, ...pairs].map(([source, type], index) =>
    `const s${index} = ${source}; true satisfies Same<z.infer<typeof s${index}>, ${type}>;`.replace(
      /\n\s*/g,
      " ",
    ),
  );

  await using folder = await temporaryFolder();
  await symlink(inRepository("node_modules"), join(folder.dir, "node_modules"), "junction");
  await writeFiles(folder.dir, [{ path: "types.mts", text: () => [HEAD, ...lines].join("\n") }]);
  const tsc = inRepository("node_modules/typescript/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, ...FLAGS.split(" "), "types.mts"], {
    cwd: folder.dir,
    encoding: "utf8",
  });

  const failures = [...stdout.matchAll(/^.*?(?:\((\d+),\d+\): )?error .*/gm)].map(
    ([message, line]) => `${lines[Number(line) - 1 - HEAD.split("\n").length]}\n${message}`,
  );
  expect(failures).toEqual([expect.stringContaining(lines[0] ?? "")]);
});
