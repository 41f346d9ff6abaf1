import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isAdded } from "../behaviours/http/added-inputs.ts";
import { servedTools } from "../behaviours/served.ts";
import { compile } from "../compile.ts";
import { readProject } from "../project/load/load.ts";
import { saveProject } from "../project/format/save.ts";
import { sampleOf } from "../schema/samples/sample.ts";
import { connect, textOf } from "../testing/connect.ts";
import { hostFaults } from "../testing/host-safe.ts";
import { importAll, valueOf } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { buildProject, npm } from "../testing/workspace.ts";
import { readImport } from "./read.ts";

const read = (file) => readFileSync(`../shared/corpus/openapi/${file}`, "utf8");

const files = read("MANIFEST.tsv")
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => {
    const [file, , , counted, traits] = line.split("\t");
    const uncounted = Array.from(traits.matchAll(/\(not counted\) \((\d+)\)/g), ([, count]) =>
      Number(count),
    );
    return { file, operations: uncounted.reduce((sum, count) => sum + count, Number(counted)) };
  });

/**
 * The bytes of tools/list from openapi-mcp-generator 4.0.1, and the share of that which ours may
 * take. The two shares together come to just under half.
 */
const OTHER_LISTINGS = {
  "box.json": { bytes: 708_862, share: 0.6 },
  "discord.json": { bytes: 1_434_374, share: 0.45 },
};

test.each(files.filter(({ operations }) => operations === 0))(
  "$file says that it has no operations",
  ({ file }) => {
    expect(readImport({ text: read(file) }).message).toContain("has no operations");
  },
);

/** Every URL leads to the mock and every secret has a value, so no call can reach a real host. */
function environmentFor({ settings }, mockUrl) {
  return Object.fromEntries(
    settings.map(({ name, secret }) => [name, secret ? `made-up-${name}` : `${mockUrl}/${name}`]),
  );
}

function routePattern(id) {
  const path = id.replace(/^\S+ |[?#].*/g, "");
  return new RegExp(
    `^/\\w+_BASE_URL\\w*${path.replace(/[.*+()|$]/g, "\\$&").replace(/\{[^}]*\}/g, "[^/]+")}$`,
  );
}

test.each(files.filter(({ operations }) => operations > 0))(
  "$file gives $operations working tools",
  async ({ file, operations }) => {
    const project = valueOf(readProject(saveProject(importAll(read(file)).project)));
    expect(compile(project).problems.filter(({ severity }) => severity === "error")).toEqual([]);
    await using api = await mockApi({ body: { access_token: "made-up", expires_in: 3600 } });
    await using workspace = await buildProject(project);
    await npm(workspace.dir, "run", "typecheck");
    await using server = await connect(workspace.dir, { env: environmentFor(project, api.url) });

    const { tools } = await server.client.listTools();
    const { describer } = compile(project).listingCost;
    expect(tools.filter(({ name }) => name !== describer)).toHaveLength(operations);
    expect(tools.flatMap((tool) => hostFaults(tool, project.server.name))).toEqual([]);
    const bytes = Buffer.byteLength(JSON.stringify({ tools }));
    const other = OTHER_LISTINGS[file];
    if (other) console.log(`${file}: the listing is ${bytes} bytes`);
    expect(bytes).toBeLessThanOrEqual(other ? other.bytes * other.share : Infinity);

    const faults = [];
    for (const { id, name, input: listed } of servedTools(project)) {
      const input = { ...listed, fields: listed.fields.filter((field) => !isAdded(field)) };
      for (const optional of [false, true]) {
        api.requests.length = 0;
        const result = await server.client.callTool({
          name,
          arguments: sampleOf(input, project.schemas, { optional }),
        });
        const seen = api.requests.at(-1);
        const arrived =
          seen?.method === id.split(" ")[0] && routePattern(id).test(seen.url.split("?")[0]);
        if (result.isError || !arrived)
          faults.push(`${id}: ${seen?.url} ${textOf(result).slice(0, 300)}`);
      }
    }
    expect(faults).toEqual([]);
  },
);
