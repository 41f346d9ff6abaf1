// Generated servers beside the peers': the whole way to an answer, start, calls, memory and packages.
import assert from "node:assert/strict";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { temporaryFolder } from "../../lib/testing/workspace.ts";
import { contenders, names, type Wish } from "./contenders.ts";
import type { Figures, Load } from "./drive.ts";
import { corpus, generatedApi } from "./inputs.ts";
import { runIsolated } from "./process.ts";
import type { Row } from "./report.ts";
import { inTurn, timed } from "./sample.ts";

type Each<Value> = Record<keyof typeof names, Value>;
type Figured<Value> = { ours: Value; generator?: Value; fastmcp: Value };

async function drive<Kind extends keyof Figures, Servers extends object>(
  kind: Kind,
  servers: Servers,
  load?: Load,
): Promise<{ [Name in keyof Servers]: Figures[Kind] }> {
  return runIsolated("drive.ts", [kind, JSON.stringify(servers), JSON.stringify(load ?? {})]);
}

async function runtimePackages(dir: string): Promise<{ packages: number }> {
  type Lock = { packages: Record<string, { dev?: boolean }> };
  const { packages } = JSON.parse(await readFile(join(dir, "package-lock.json"), "utf8")) as Lock;
  return { packages: Object.entries(packages).filter(([path, { dev }]) => path && !dev).length };
}

/** Our figure, and that of the better peer. */
function besideBest<Key extends string>(
  { ours, generator, fastmcp }: Figured<Record<Key, number>>,
  key: Key,
): Pick<Row, "ours" | "against"> {
  const [name, best] =
    generator && generator[key] < fastmcp[key]
      ? [names.generator, generator]
      : [names.fastmcp, fastmcp];
  return { ours: ours[key], against: [name, best[key]] };
}

export async function* server(commandLine: CommandLine): AsyncIterable<Row> {
  const ways = await contenders(commandLine);
  await using folder = await temporaryFolder();
  const servers: Each<string[]> = { ours: [], generator: [], fastmcp: [], floor: [] };

  function prepare(rounds: number, wish: Omit<Wish, "dir">): Promise<Each<{ ms: number }>> {
    const afresh = (name: keyof typeof names) => async (): Promise<{ ms: number }> => {
      const dir = join(folder.dir, name);
      await rm(dir, { recursive: true, force: true });
      return timed(async () => (servers[name] = await ways[name]({ ...wish, dir })));
    };
    return inTurn(rounds, {
      ours: afresh("ours"),
      generator: afresh("generator"),
      fastmcp: afresh("fastmcp"),
      floor: afresh("floor"),
    });
  }

  const [few, many] = [generatedApi(commandLine.home, 3), generatedApi(commandLine.home, 300)];
  for (const input of [few, many, ...corpus("box.json")]) {
    // The median leaves out a first round that had to fill npm's cache.
    const ready = await prepare(3, { input: input.path, transport: "stdio" });
    const start = await drive("start", servers);
    // A list that is shortened has one more tool, which describes the others.
    const extra = start.ours.tools - start.generator.tools;
    assert.ok(extra === 0 || extra === 1, "The servers list different numbers of tools.");
    const whole = (name: keyof typeof names): number => ready[name].ms + start[name].ms;
    for (const [peer, goal] of [["generator", 0.25], ["fastmcp"]] as const) {
      const what = `Description to first tools/list, ${input.name}`;
      yield { what, unit: "ms", ours: whole("ours"), against: [names[peer], whole(peer)], goal };
    }
    const what = `Start to first tools/list, ${input.name}`;
    yield { what, unit: "ms", ...besideBest(start, "ms"), goal: 1 / 3 };
    if (input !== few) continue;
    const against: Row["against"] = [names.generator, whole("generator")];
    yield { what: "Floor, install, build and start", unit: "ms", ours: whole("floor"), against };
    yield { what: "Floor, start", unit: "ms", ...besideBest(start, "ms"), ours: start.floor.ms };
  }

  const counted = (name: string) => () => runtimePackages(join(folder.dir, name));
  const counts = await inTurn(1, {
    ours: counted("ours"),
    generator: counted("generator"),
    fastmcp: counted("fastmcp"),
  });
  yield { what: "Runtime packages", unit: "packages", ...besideBest(counts, "packages") };
}

const USUAL: Load = { calls: 1_000, lines: 20 };
const LARGE: Record<string, Load> = {
  "100 kB": { calls: 300, lines: 3_750 },
  "1 MB": { calls: 60, lines: 36_000 },
};

export async function* api(commandLine: CommandLine): AsyncIterable<Row> {
  const ways = await contenders(commandLine);
  await using folder = await temporaryFolder();
  const { path: input } = generatedApi(commandLine.home, 300);
  const outfile = join(folder.dir, "floor.mjs");
  const entryPoints = [join(import.meta.dirname, "plain-api-server.js")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm" });

  for (const transport of ["http", "stdio"] as const) {
    const made = (name: keyof typeof names): Promise<string[]> =>
      ways[name]({ input, transport, dir: join(folder.dir, transport, name) });
    const servers = {
      ours: await made("ours"),
      fastmcp: await made("fastmcp"),
      // The generator's HTTP server ends with an uncaught error after its first request.
      ...(transport === "stdio" && { generator: await made("generator") }),
    };
    const used = await drive(transport, { ...servers, floor: [outfile] }, USUAL);
    const cpu = besideBest(used, "cpu");
    yield { what: `CPU for a call to an API, ${transport}`, unit: "ms", ...cpu, goal: 0.5 };
    yield { what: `Floor, CPU for a call, ${transport}`, unit: "ms", ...cpu, ours: used.floor.cpu };
    const memory = besideBest(used, "memory");
    yield { what: `Memory after 1,000 calls, ${transport}`, unit: "MB", ...memory, goal: 0.75 };
    for (const [size, load] of Object.entries(LARGE)) {
      const large = besideBest(await drive(transport, servers, load), "cpu");
      yield { what: `CPU for a reply of ${size}, ${transport}`, unit: "ms", ...large };
    }
  }
}
