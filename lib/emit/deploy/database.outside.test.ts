import { build } from "esbuild";
import { expect, test } from "vitest";
import { textOf } from "../../testing/connect.ts";
import { httpClient } from "../../testing/http-client.ts";
import { startPostgres } from "../../testing/services/postgres.ts";
import { ADDRESS, sqlProject } from "../../testing/projects/sql-project.ts";
import { startWorker } from "../../testing/services/worker.ts";
import { buildProject, npm } from "../../testing/workspace.ts";

const schema = "CREATE TABLE notes (id bigint PRIMARY KEY);";

/** As Wrangler does, it takes in the packages that the project's build leaves outside. */
const bundleDriver = (dir: string) =>
  build({
    absWorkingDir: dir,
    entryPoints: ["dist/worker.js"],
    outfile: "dist/worker.js",
    allowOverwrite: true,
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["workerd"],
    external: ["cloudflare:sockets"],
    banner: { js: 'const require = process.getBuiltinModule("module").createRequire("/");' },
  });

test("a Worker reads and writes PostgreSQL, and stops a slow statement", async () => {
  const design = await sqlProject(
    { engine: "postgres", schema },
    {
      notes: "SELECT id FROM notes",
      add: "INSERT INTO notes VALUES (:id)",
      sleep: "SELECT pg_sleep(25)::text AS slept",
    },
  );
  await using built = await buildProject({
    ...design,
    server: { ...design.server, transport: "http", deploy: { worker: true } },
  });
  await npm(built.dir, "run", "build:worker");
  await bundleDriver(built.dir);
  await using postgres = await startPostgres();
  await postgres.run(schema);
  await using worker = await startWorker(built.dir, {
    [ADDRESS]: postgres.urlFor("postgres"),
    SQL_TIMEOUT_SECONDS: "5",
  });
  await using client = await httpClient(worker.url, "2026");
  const call = async (name: string, input = {}) =>
    textOf(await client.callTool({ name, arguments: input }));

  const id = "9007199254740993";
  expect(await call("add", { id })).toBe('{"rows":[],"changed":1}');
  expect(await call("add", { id })).toContain("Nothing was changed");
  const answers = await Promise.all(Array.from({ length: 12 }, () => call("notes")));
  expect(answers).toEqual(Array(12).fill(JSON.stringify({ rows: [{ id }] })));
  expect(await call("sleep")).toContain("limit of 5 s");
  await expect
    .poll(
      () =>
        postgres.run(
          "SELECT FROM pg_stat_activity WHERE usename = 'postgres' AND datname = 'postgres'",
        ),
      { timeout: 10_000 },
    )
    .toHaveLength(1);
});
