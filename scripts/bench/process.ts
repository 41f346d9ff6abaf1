import { type ChildProcessWithoutNullStreams, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";

/** Milliseconds of CPU on every thread, and megabytes that are resident. */
export type Usage = { cpu: number; memory: number };

export type Launch = { cwd?: string; env?: Record<string, string>; prefix?: string[] };

export type Measured = AsyncDisposable & {
  child: ChildProcessWithoutNullStreams;
  usage(): Promise<Usage>;
  /** Rejects, with the end of stderr, when the process fails. */
  ended: Promise<Usage>;
};

export function startNode(args: string[], { cwd, env, prefix = [] }: Launch = {}): Measured {
  const probe = join(import.meta.dirname, "probe.cjs");
  const [program = "", ...rest] = [...prefix, process.execPath, "--require", probe, ...args];
  const child = spawn(program, rest, {
    cwd,
    env: { NODE_ENV: "production", ...env },
    stdio: ["pipe", "pipe", "pipe", "ipc"],
  }) as ChildProcessWithoutNullStreams;
  let stderr = "";
  let last: Usage;
  child.stdout.resume();
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr = (stderr + text).slice(-2_000)));
  child.on("message", (usage: Usage) => (last = usage));
  const ended = once(child, "close").then(([status]) => {
    if (status !== 0 && !child.killed) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    return last;
  });
  return {
    child,
    ended,
    async usage() {
      child.send("usage");
      await once(child, "message");
      return last;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await ended;
    },
  };
}

/** Runs a command with no network, since it may be a peer's. */
export async function runNode(args: string[], launch?: Launch): Promise<Usage & { ms: number }> {
  const prefix = ["unshare", "--map-current-user", "--net"];
  const start = performance.now();
  const usage = await startNode(args, { ...launch, prefix }).ended;
  return { ...usage, ms: performance.now() - start };
}

/** Runs a script of this folder where there is only loopback, and gives the JSON that it prints. */
export async function runIsolated<Printed>(script: string, args: string[]): Promise<Printed> {
  const here = import.meta.dirname;
  // The namespace makes its user root, as whom PostgreSQL does not run.
  const node = ["unshare", "--map-user=1", process.execPath, "--import", "tsx"];
  const command = [...node, join(here, script), ...args];
  const { stdout } = await promisify(execFile)(join(here, "../loopback-only.sh"), command);
  return JSON.parse(stdout) as Printed;
}
