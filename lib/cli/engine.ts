// A schema may come from a stranger, and PostgreSQL lets it load WebAssembly that evaluates JavaScript.
import { fork } from "node:child_process";
import { join } from "node:path";
import { fail, type Result } from "../result.ts";
import type { Jobs } from "./engine-process.ts";
import { Failure } from "./failure.ts";

const SCRIPT = join(import.meta.dirname, "engine.mjs");

/** The engine may read its own files. It can write none, and start no program. */
const RESTRICTIONS = [
  // Its name before Node 22.13.
  process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission",
  `--allow-fs-read=${SCRIPT}`,
  `--allow-fs-read=${join(import.meta.dirname, "../out/engines/*")}`,
  "--disallow-code-generation-from-strings",
];

export async function inEngine<Job extends keyof Jobs>(
  job: Job,
  argument: Parameters<Jobs[Job]>[0],
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  const child = fork(SCRIPT, {
    execArgv: RESTRICTIONS,
    env: { NODE_ENV: "production" },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  // A busy engine would outlive a command that is told to end. Ctrl-C reaches both by itself.
  const stop = (): boolean => child.kill();
  process.once("SIGTERM", stop);
  const answer = await new Promise<Result<never>>((resolve, reject) => {
    child.once("message", resolve).once("error", reject);
    child.once("exit", (status, signal) =>
      resolve(fail(`it ended with ${signal ?? `status ${status}`}`)),
    );
    child.send([job, argument], () => {});
  }).finally(() => {
    process.off("SIGTERM", stop);
    stop();
  });
  if (!answer.ok) throw new Failure(`The database's engine failed: ${answer.message}`);
  return answer.value;
}
