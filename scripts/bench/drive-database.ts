// Starts PostgreSQL, measures each server's calls to it in turn, and prints the figures as JSON.
// It runs where there is only loopback. Its argument is a `Setup` as JSON.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { PASSWORD, startPostgres } from "../../lib/testing/services/postgres.ts";
import { inTurn, median } from "./sample.ts";
import { overStdio } from "./stdio-client.ts";

/** `query` takes $1 and $2, and `setting` names our server's address. The rest are paths. */
export type Setup = Record<
  "script" | "query" | "setting" | "dir" | "ours" | "floor" | "DBHub" | "Toolbox",
  string
>;
export type Figures = Record<"first" | "call" | "memory" | "one" | "thousand", number>;

async function measure(command: string, args: string[], settings = {}): Promise<Figures> {
  const began = performance.now();
  const child = spawn(command, args, {
    env: { NODE_ENV: "production", ...settings },
    stdio: ["pipe", "pipe", "ignore"],
  });
  try {
    const times: number[] = [];
    const ask = await overStdio(child, (ms) => times.push(ms));
    /** The first half warm up. */
    async function calls(count: number, limit: number): Promise<number> {
      for (let call = 0; call < count; call++) {
        const result = await ask("tools/call", {
          name: "tracks",
          arguments: { after: 1000, limit },
        });
        assert.ok(JSON.stringify(result).includes(`Track number ${1000 + limit}`));
      }
      return median(times.slice(-Math.ceil(count / 2)));
    }
    await calls(1, 100);
    const first = performance.now() - began;
    const call = await calls(1_000, 100);
    const kilobytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)]));
    const memory = (kilobytes * 1024) / 1e6;
    return { first, call, memory, one: await calls(1_000, 1), thousand: await calls(100, 1_000) };
  } finally {
    if (child.kill("SIGKILL")) await once(child, "close");
  }
}

const setup = JSON.parse(process.argv[2] as string) as Setup;
await using postgres = await startPostgres();
await postgres.run(setup.script);

const address = postgres.urlFor("postgres");
const tool = {
  source: "shop",
  description: "Lists tracks.",
  statement: setup.query,
  parameters: ["after", "limit"].map((name) => ({ name, type: "integer", description: name })),
};
const [toml, yaml] = [join(setup.dir, "dbhub.toml"), join(setup.dir, "tools.yaml")];
await writeFile(
  toml,
  stringify({ sources: [{ id: "shop", dsn: address }], tools: [{ name: "tracks", ...tool }] }),
);
const source = {
  host: "127.0.0.1",
  port: String(postgres.port),
  database: "postgres",
  user: "postgres",
  password: PASSWORD,
};
await writeFile(
  yaml,
  JSON.stringify({
    sources: { shop: { kind: "postgres", ...source } },
    tools: { tracks: { kind: "postgres-sql", ...tool } },
  }),
);

const node = process.execPath;
const figures = await inTurn(5, {
  // 1,000 rows are over the usual size of a result.
  ours: () =>
    measure(node, [setup.ours], { [setup.setting]: address, MAX_RESULT_CHARS: "1000000" }),
  floor: () => measure(node, [setup.floor], { ADDRESS: address, QUERY: setup.query }),
  DBHub: () => measure(node, [setup.DBHub, "--config", toml]),
  Toolbox: () =>
    measure(setup.Toolbox, [
      "--config",
      yaml,
      "--stdio",
      "--disable-version-check",
      "--disable-reload",
    ]),
});
console.log(JSON.stringify(figures));
