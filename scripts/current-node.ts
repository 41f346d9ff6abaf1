import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fail, ok, type Result } from "../lib/result.ts";

/** The binary that NODE_CURRENT names, or the running one, if it is new enough. */
export function findNode(leastMajor: number): Result<string> {
  const node = resolve(process.env.NODE_CURRENT || process.execPath);
  const { status, stdout } = spawnSync(node, ["--version"], { encoding: "utf8" });
  const version = status === 0 ? stdout.trim() : "missing";
  if (parseInt(version.slice(1)) >= leastMajor) return ok(node);
  return fail(
    `This needs Node.js ${leastMajor} or later, and ${node} is ${version}. Set NODE_CURRENT to the path of a newer node.`,
  );
}

/** Exits, saying why, when there is no such binary. */
export function currentNode(leastMajor: number): string {
  const found = findNode(leastMajor);
  if (found.ok) return found.value;
  console.error(found.message);
  process.exit(1);
}
