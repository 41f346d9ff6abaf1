import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";

export const PASSWORD = "tr0ub4dor-and-3";

export type Postgres = AsyncDisposable & {
  port: number;
  /** Every role has the same password. */
  urlFor(role: string): string;
  /** As the superuser, on a connection of its own. Gives the last statement's rows. */
  run(script: string): Promise<Record<string, unknown>[]>;
  restart(): Promise<unknown>;
};

/** Debian keeps the programs out of the PATH. */
function program(name: string): string {
  const home = "/usr/lib/postgresql";
  const newest = existsSync(home) && Math.max(...readdirSync(home).map(Number));
  return newest ? join(home, String(newest), "bin", name) : name;
}

/** PostgreSQL does not run as root. */
function owner(): { uid: number; gid: number } | undefined {
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A new server on a free loopback port. `settings` are lines of postgresql.conf. */
export async function startPostgres(...settings: string[]): Promise<Postgres> {
  const [dir, port, user] = [await mkdtemp(join(tmpdir(), "postgres-")), await freePort(), owner()];
  if (user) await chown(dir, user.uid, user.gid);
  const data = join(dir, "data");
  const run = (name: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(program(name), ["-D", data, ...args], { cwd: dir, ...user });
  const control = (...args: string[]): Promise<unknown> =>
    run("pg_ctl", "-w", "-l", "log", ...args);

  await writeFile(join(dir, "password"), PASSWORD);
  await run(
    "initdb",
    "-U",
    "postgres",
    "-A",
    "scram-sha-256",
    "--pwfile=password",
    "-E",
    "UTF8",
    "--no-locale",
    "--no-sync",
  );
  const local = ["listen_addresses = '127.0.0.1'", "unix_socket_directories = ''", "fsync = off"];
  await writeFile(
    join(data, "postgresql.conf"),
    [`port = ${port}`, ...local, ...settings].join("\n"),
  );
  await control("start");

  const urlFor = (role: string): string =>
    `postgres://${role}:${PASSWORD}@127.0.0.1:${port}/postgres`;
  return {
    port,
    urlFor,
    async run(script) {
      const client = new pg.Client(urlFor("postgres"));
      await client.connect();
      const results = await client.query(script).finally(() => client.end());
      return [results].flat().at(-1)?.rows ?? [];
    },
    restart: () => control("restart", "-m", "fast"),
    async [Symbol.asyncDispose]() {
      await control("stop", "-m", "immediate");
      await rm(dir, { recursive: true });
    },
  };
}
