// The command line, as a whole process.
import { join } from "node:path";
import { databaseEngines, PROJECT_FILE } from "../../lib/project/choices.ts";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { temporaryFolder } from "../../lib/testing/workspace.ts";
import { type Generator, ourGenerator, PEER, peerGenerator } from "./generators.ts";
import { corpus, generatedApi, generatedGraphql, generatedTables, type Input } from "./inputs.ts";
import { runNode } from "./process.ts";
import type { Row } from "./report.ts";
import { inTurn } from "./sample.ts";

export function freshRun(generator: Generator, input: Input) {
  return async (): ReturnType<typeof runNode> => {
    await using folder = await temporaryFolder();
    return await runNode(generator(input.path, join(folder.dir, "out")));
  };
}

export async function* generate(commandLine: CommandLine): AsyncIterable<Row> {
  const [ourRun, peerRun] = [ourGenerator(commandLine), await peerGenerator()];
  const { home } = commandLine;
  const real = corpus("box.json", "discord.json", "kubernetes-core-v1.json", "openai.yaml");
  for (const input of [generatedApi(home, 3), generatedApi(home, 300), ...real]) {
    const { ours, peer } = await inTurn(5, {
      ours: freshRun(ourRun, input),
      peer: freshRun(peerRun, input),
    });
    const what = `generate, ${input.name}`;
    const goal = input.name === "box.json" ? 2.5 : undefined;
    yield { what, unit: "ms", ours: ours.ms, against: [PEER, peer.ms], goal };
  }
}

/** How generate grows with its input, and the other commands. */
export async function* commands(commandLine: CommandLine): AsyncIterable<Row> {
  const { home, script } = commandLine;
  const ourRun = ourGenerator(commandLine);
  const usual = generatedApi(home, 300);
  const { small, large, tangled } = await inTurn(3, {
    small: freshRun(ourRun, usual),
    large: freshRun(ourRun, generatedApi(home, 3_000)),
    tangled: freshRun(ourRun, generatedApi(home, 300, true)),
  });
  for (const [what, unit, key] of [
    ["generate, 3,000 tools", "ms", "ms"],
    ["generate, 3,000 tools, memory", "MB", "memory"],
  ] as const) {
    yield { what, unit, ours: large[key], against: [usual.name, small[key]], goal: 12 };
  }
  yield { what: "generate, 300 recursive tools", unit: "ms", ours: tangled.ms };

  const out = join(home, "again");
  await runNode(ourRun(usual.path, out));
  const project = join(out, PROJECT_FILE);
  const { again, check } = await inTurn(3, {
    again: () => runNode([script, "generate", project, "--out", out]),
    check: () => runNode([script, "check", project]),
  });
  yield { what: "generate again, 300 tools", unit: "ms", ours: again.ms };
  yield { what: "check, 300 tools", unit: "ms", ours: check.ms };

  for (const input of corpus("../graphql/linear.graphql")) {
    const { ours } = await inTurn(3, { ours: freshRun(ourRun, input) });
    yield { what: "generate, linear.graphql", unit: "ms", ours: ours.ms };
  }
  yield await growth(ourRun, generatedGraphql(home, 300), generatedGraphql(home, 3_000));
  for (const engine of databaseEngines) {
    const options = ["--all", "--database", engine];
    const run: Generator = (input, out) => [script, "generate", input, "--out", out, ...options];
    const row = await growth(run, generatedTables(home, 30), generatedTables(home, 300));
    yield { ...row, what: `${row.what}, ${engine}` };
  }
}

async function growth(generator: Generator, usual: Input, tenfold: Input): Promise<Row> {
  const { small, large } = await inTurn(3, {
    small: freshRun(generator, usual),
    large: freshRun(generator, tenfold),
  });
  const what = `generate, ${tenfold.name}`;
  return { what, unit: "ms", ours: large.ms, against: [usual.name, small.ms], goal: 12 };
}
