// Generated stdio servers beside the peer's: build, start, memory and packages.
import assert from "node:assert/strict";
import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { CommandLine } from "../../lib/testing/command-line.ts";
import { install, npm, temporaryFolder } from "../../lib/testing/workspace.ts";
import { installOnce } from "../install-once.ts";
import { ourGenerator, PEER, peerGenerator } from "./generators.ts";
import { corpus, generatedApi } from "./inputs.ts";
import { runNode, startNode } from "./process.ts";
import type { Row } from "./report.ts";
import { inTurn, timed } from "./sample.ts";

const readJson = async <Value>(...path: string[]): Promise<Value> =>
  JSON.parse(await readFile(join(...path), "utf8")) as Value;

/** The peer ships no lockfile, so its ranges are installed as they resolve. Gives their folder. */
async function installPeerProject(dir: string): Promise<string> {
  type Manifest = Record<"dependencies" | "devDependencies", Record<string, string>>;
  const { dependencies, devDependencies } = await readJson<Manifest>(dir, "package.json");
  const specs = (ranges: object): string[] => Object.entries(ranges).map((pair) => pair.join("@"));
  const all = await installOnce(...specs({ ...dependencies, ...devDependencies }));
  await symlink(join(all, "node_modules"), join(dir, "node_modules"), "junction");
  return installOnce(...specs(dependencies));
}

async function runtimePackages(dir: string): Promise<number> {
  type Lock = { packages: Record<string, { dev?: boolean }> };
  const { packages } = await readJson<Lock>(dir, "package-lock.json");
  return Object.entries(packages).filter(([path, { dev }]) => path && !dev).length;
}

const OPENING = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "bench", version: "1.0.0" },
};

/** Plain lines of JSON, so that the time holds no client's own work. */
async function firstList(script: string): Promise<{ ms: number; memory: number; tools: number }> {
  const start = performance.now();
  await using running = startNode([script]);
  const { stdin, stdout } = running.child;
  const send = (message: object): boolean =>
    stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const replies = createInterface(stdout)[Symbol.asyncIterator]();
  send({ id: 1, method: "initialize", params: OPENING });
  await replies.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const { value: line } = (await replies.next()) as { value: string };
  const ms = performance.now() - start;
  const { result } = JSON.parse(line) as { result: { tools: unknown[] } };
  return { ms, memory: (await running.usage()).memory, tools: result.tools.length };
}

export async function* server(commandLine: CommandLine): AsyncIterable<Row> {
  const peerRun = await peerGenerator();
  const few = generatedApi(commandLine.home, 3);
  for (const input of [few, generatedApi(commandLine.home, 300), ...corpus("box.json")]) {
    await using folder = await temporaryFolder();
    const [ourDir, peerDir] = [join(folder.dir, "ours"), join(folder.dir, "peer")];
    await runNode(ourGenerator(commandLine)(input.path, ourDir));
    await runNode(peerRun(input.path, peerDir));
    await install(ourDir);
    const peerRuntime = await installPeerProject(peerDir);

    const build = await inTurn(1, {
      ours: () => timed(() => npm(ourDir, "run", "build")),
      peer: () => timed(() => npm(peerDir, "run", "build")),
    });
    const start = await inTurn(11, {
      ours: () => firstList(join(ourDir, "dist/index.js")),
      peer: () => firstList(join(peerDir, "build/index.js")),
    });
    assert.equal(
      start.ours.tools,
      start.peer.tools,
      "The servers list different numbers of tools.",
    );

    const row = (what: string, unit: Row["unit"], ours: number, peer: number, goal = 1): Row => {
      return { what: `${what}, ${input.name}`, unit, ours, against: [PEER, peer], goal };
    };
    yield row(
      "Start to first tools/list",
      "ms",
      start.ours.ms,
      start.peer.ms,
      input === few ? 1 : 0.5,
    );
    yield row("Server's memory", "MB", start.ours.memory, start.peer.memory);
    if (input === few) {
      const [ours, peer] = [await runtimePackages(ourDir), await runtimePackages(peerRuntime)];
      yield row("Runtime packages", "packages", ours, peer, 0.5);
    } else yield row("npm run build", "ms", build.ours.ms, build.peer.ms);
  }
}
