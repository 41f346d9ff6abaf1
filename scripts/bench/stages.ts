// Run as a bundle: does what `generate` does to a description, many times in one process, and prints
// the time of each stage in each round.
import { join } from "node:path";
import { readInput } from "../../lib/cli/input.ts";
import { startProgress } from "../../lib/cli/progress.ts";
import { tuneForOneRun } from "../../lib/cli/tune.ts";
import { openDestination, writeFolder } from "../../lib/cli/write-folder.ts";
import { compile } from "../../lib/compile.ts";

export type Stages = Record<string, number>;

const ROUNDS = 30;

async function round(path: string, out: string): Promise<Stages> {
  const stages: Stages = {};
  async function stage<Value>(name: string, run: () => Value | Promise<Value>): Promise<Value> {
    const start = performance.now();
    const value = await run();
    stages[name] = performance.now() - start;
    return value;
  }
  const input = await stage("importing", () => readInput(path, { all: true }));
  const compilation = await stage("checking and planning", () => compile(input.project));
  const files = await stage("building code", () => compilation.files);
  await stage("printing and hashing", () => files.forEach((file) => file.text()));
  await stage("writing", () =>
    writeFolder(
      compilation,
      openDestination({ ...input, path }, { out }),
      { out },
      startProgress(),
    ),
  );
  return stages;
}

async function main(path: string, folder: string): Promise<void> {
  tuneForOneRun();
  const rounds: Stages[] = [];
  for (let count = 0; count < ROUNDS; count++) {
    rounds.push(await round(path, join(folder, String(count))));
  }
  console.log(JSON.stringify(rounds));
}

void main(...(process.argv.slice(2) as [string, string]));
