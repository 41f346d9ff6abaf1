// Where `generate` spends its time, and what would be left if V8 had already optimised all of it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { build } from "esbuild";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { temporaryFolder } from "../../lib/testing/workspace.ts";
import { asModule } from "../bundle-cli.ts";
import { freshRun } from "./generate.ts";
import { PEER, peerGenerator } from "./generators.ts";
import { corpus } from "./inputs.ts";
import { runNode } from "./process.ts";
import type { Row } from "./report.ts";
import { inTurn, median, timed } from "./sample.ts";
import type { Stages } from "./stages.ts";

const WARM_ROUNDS = 10;

export async function* floor({ home, script }: CommandLine): AsyncIterable<Row> {
  const [input] = corpus("box.json");
  if (!input) return;
  const { path } = input;
  const outfile = join(home, "stages.mjs");
  await build({
    ...asModule,
    entryPoints: ["scripts/bench/stages.ts"],
    outfile,
    logLevel: "error",
  });

  const runs: Stages[][] = [];
  async function runStages(): Promise<void> {
    await using folder = await temporaryFolder();
    const args = [outfile, path, folder.dir];
    const lines = execFileSync(process.execPath, args, { encoding: "utf8" }).trim().split("\n");
    runs.push(JSON.parse(lines.at(-1) as string) as Stages[]);
  }
  const { peer, start } = await inTurn(5, {
    stages: () => timed(runStages),
    start: () => runNode([script, "--version"]),
    peer: freshRun(await peerGenerator(), input),
  });

  yield { what: "Floor, starting Node and loading the command", unit: "ms", ours: start.ms };
  let total = start.ms;
  for (const name of Object.keys(runs[0]?.[0] ?? {})) {
    const among = (rounds: Stages[]): number => median(rounds.map((stages) => stages[name] ?? NaN));
    const warm = among(runs.flatMap((rounds) => rounds.slice(-WARM_ROUNDS)));
    const first = among(runs.flatMap((rounds) => rounds.slice(0, 1)));
    total += warm;
    yield { what: `Floor, ${name}`, unit: "ms", ours: warm, against: ["first run", first] };
  }
  yield {
    what: `Floor, all of generate, ${input.name}`,
    unit: "ms",
    ours: total,
    against: [PEER, peer.ms],
  };
}
