// One generated server on a real PostgreSQL server, both far from UTC and from each other.
import { once } from "node:events";
import { type AddressInfo, connect as openSocket, createServer } from "node:net";
import { afterAll, expect, test } from "vitest";
import { withExploring } from "../../behaviours/sql/explore.ts";
import type { Tool } from "../../project/types.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { bearer, httpClient } from "../http-client.ts";
import { startIssuer } from "../services/issuer.ts";
import { freePort, PASSWORD, startPostgres } from "../services/postgres.ts";
import { ADDRESS, databaseTool, sqlProject } from "../projects/sql-project.ts";
import { buildProject, npm } from "../workspace.ts";

const schema = `
  CREATE EXTENSION citext;
  CREATE TYPE mood AS ENUM ('calm', 'a "b", c');
  CREATE TABLE notes (id serial PRIMARY KEY, body citext NOT NULL UNIQUE, owner text, hash text DEFAULT 'hidden', CHECK (body <> 'bad'));
  CREATE TABLE "Odd ""table""" (
    big bigint, exact numeric, ratio float8, day date, local timestamp, instant timestamptz, doc jsonb,
    data bytea, "a\`b\${c}" text[], moods mood[], grid int[], instants timestamptz[]);
  CREATE TABLE million (id int PRIMARY KEY);
  CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM notes RETURNING 1';
  CREATE FUNCTION disguised() RETURNS int STABLE LANGUAGE sql AS 'SELECT wipe()';`;
const sampleRows = "INSERT INTO notes (body, owner) VALUES ('first', 'ada'), ('second', 'bo');";

const design = await sqlProject(
  { engine: "postgres", schema, sampleRows },
  {
    notes: "SELECT body FROM notes WHERE :body IS NULL OR body = :body ORDER BY id",
    add: "INSERT INTO notes (body) VALUES (:body)",
    drop: "WITH gone AS (DELETE FROM notes WHERE body LIKE :pattern RETURNING 1) SELECT count(*) FROM gone",
    store: `INSERT INTO "Odd ""table""" VALUES
      (:big, :exact, :ratio, :day, :local, :instant, :doc, :data, :texts, :moods, '{{1,2},{3,NULL}}', :instants) RETURNING *`,
    // The row that would fail is never reached.
    many: { sql: "SELECT id, 1 / (500 - id) AS risky FROM million ORDER BY id", maxRows: 100 },
    touch: { sql: "UPDATE million SET id = id WHERE id <= 5000 RETURNING id", maxRows: 2 },
    sleep: "SELECT pg_sleep(:seconds)::text AS slept",
    disguised: "SELECT disguised()",
    mine: {
      sql: "SELECT body FROM notes WHERE owner = :me",
      fromCaller: [{ parameter: "me", claim: "sub" }],
    },
  },
);
const found = { rows: [{ body: "first" }] };
const result = {
  content: [{ type: "text", text: JSON.stringify(found) }],
  structuredContent: found,
};
const examples = [{ id: "a", name: "in any case", arguments: { body: "FIRST" }, result }];
const tools: Tool[] = [
  ...design.tools.map((tool) => (tool.name === "notes" ? { ...tool, examples } : tool)),
  databaseTool("two", "return shopDatabase.write(sql`SELECT 1; DELETE FROM notes`, context);"),
  databaseTool(
    "pair",
    `return shopDatabase.transaction((run) => Promise.all(["pair", "pair"].map((body) =>
      run(sql\`INSERT INTO notes (body) VALUES (\${body})\`))), context);`,
  ),
];
const built = await buildProject(
  withExploring(
    { ...design, tools, server: { ...design.server, transport: "both", signIn: "oauth" } },
    "shop",
    true,
  ),
);

const postgres = await startPostgres(
  "timezone = 'Asia/Kathmandu'",
  "datestyle = 'SQL, DMY'",
  "bytea_output = escape",
);
await postgres.run(`${schema} ${sampleRows}
  INSERT INTO million SELECT generate_series(1, 1000000);
  CREATE ROLE app LOGIN PASSWORD '${PASSWORD}';
  CREATE ROLE deputy LOGIN PASSWORD '${PASSWORD}' IN ROLE postgres;
  GRANT ALL ON ALL TABLES IN SCHEMA public TO app;
  GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO app;`);

const start = (address = postgres.urlFor("app"), env = {}) =>
  connect(built.dir, { env: { [ADDRESS]: address, TZ: "America/Chicago", ...env } });
const server = await start();
afterAll(async () => {
  for (const item of [server, postgres, built]) await item[Symbol.asyncDispose]();
});

async function call(
  name: string,
  input = {},
  { client }: Pick<typeof server, "client"> = server,
  signal?: AbortSignal,
) {
  const result = await client.callTool({ name, arguments: input }, { signal });
  return result.isError ? textOf(result) : JSON.parse(textOf(result));
}

const sessions = async (where: string) =>
  (await postgres.run(`SELECT FROM pg_stat_activity WHERE usename = 'app' AND ${where}`)).length;
const sleeping = () => expect.poll(() => sessions("wait_event = 'PgSleep'"), { timeout: 10_000 });

test("the project type-checks, and its examples need no server", async () => {
  await npm(built.dir, "run", "typecheck");
  expect(await npm(built.dir, "test")).toContain("notes: in any case");
});

test("values are exact", async () => {
  const same = {
    big: "9223372036854775807",
    exact: "12345678901234567890.0100",
    ratio: 0.1 + 0.2,
    day: "2026-03-01",
    local: "2026-03-08T02:30:00.123456",
    instant: "1900-01-01T00:00:00.000001Z",
    doc: ["text", { n: 1 }],
    data: "AP9cAA==",
    moods: ['a "b", c', "calm"],
    instants: ["2026-12-31T23:59:59Z"],
  };
  const texts = ["NULL", "", 'a"b\\c', "{x,y}", "é\n😀"];
  expect(await call("store", { ...same, texts })).toEqual({
    rows: [
      {
        ...same,
        "a`b${c}": texts,
        grid: [
          [1, 2],
          [3, null],
        ],
      },
    ],
    changed: 1,
  });
  const sql = `SELECT '{"n": 9007199254740993}'::json AS doc, 'NaN'::float8 AS nan, count(*) AS n, 1 AS n`;
  expect((await call("shop_run_query", { sql })).rows).toEqual([
    { doc: { n: "9007199254740993" }, nan: "NaN", n: 1, n_2: 1 },
  ]);
});

test("a write says what it changed, or that it changed nothing", async () => {
  for (const body of ["x'; DROP TABLE notes; --", "x2"])
    expect(await call("add", { body })).toEqual({ rows: [], changed: 1 });
  expect(await call("drop", { pattern: "x%" })).toEqual({ rows: [{ count: 2 }], changed: 2 });
  expect(await call("add", { body: "first" })).toMatch(
    /\(body\)=\(first\) already exists. Nothing was changed.$/,
  );
  expect(await call("add", { body: "bad" })).toMatch(
    /violates check constraint "\w+". Nothing was changed.$/,
  );
  const touched = await call("touch");
  expect([touched.rows.length, touched.changed, touched.more]).toEqual([
    2,
    5000,
    expect.stringContaining("was done"),
  ]);
  expect(await call("two")).toContain("multiple commands");
  expect(await call("pair")).toContain("Nothing was changed");
  expect(await call("notes", { body: "pair" })).toEqual({ rows: [] });
});

test("rows past the cap are not fetched", async () => {
  const { rows, more } = await call("many");
  expect([rows.length, more]).toEqual([100, expect.stringContaining("more rows")]);
  expect(await call("shop_run_query", { sql: "SELECT repeat('x', 60000000)" })).toContain(
    "over 50 MB",
  );
});

test("nothing that reads can write", async () => {
  expect(await call("disguised")).toContain("read-only transaction");
  for (const sql of [
    "COMMIT; DELETE FROM notes",
    "COMMIT",
    "WITH gone AS (DELETE FROM notes RETURNING 1) SELECT * FROM gone",
    "EXPLAIN ANALYZE DELETE FROM notes",
    "SET SESSION CHARACTERISTICS AS TRANSACTION READ WRITE",
    "SELECT set_config('transaction_read_only', 'off', true), wipe()",
    "SELECT set_config('transaction_read_only', NULL, true), wipe()",
    "DO $$ BEGIN COMMIT; DELETE FROM notes; END $$",
    "SELECT * INTO copied FROM notes",
    "COPY notes TO STDOUT",
    "SELECT pg_advisory_lock(1)",
  ])
    await call("shop_run_query", { sql });
  expect(await call("notes")).toEqual({ rows: [{ body: "first" }, { body: "second" }] });
  expect(await postgres.run("SELECT to_regclass('copied') AS copied")).toEqual([{ copied: null }]);
  await expect
    .poll(() => postgres.run("SELECT FROM pg_locks WHERE locktype = 'advisory'"))
    .toEqual([]);
});

test("the model can explore, but not as a superuser", async () => {
  const { rows } = await call("shop_describe_schema");
  expect(rows.map(({ table }) => table)).toEqual(['"Odd ""table"""', "million", "notes"]);
  const [id] = (await call("shop_describe_schema", { table: "notes" })).rows;
  expect(id).toMatchObject({ column: "id", type: "integer", keys: ["PRIMARY KEY (id)"] });
  for (const role of ["postgres", "deputy"]) {
    await using powerful = await start(postgres.urlFor(role));
    expect(await call("shop_run_query", { sql: "SELECT 1" }, powerful)).toContain("superuser");
    expect(await call("shop_describe_schema", {}, powerful)).toContain("superuser");
  }
});

test("cancelling, the time limit and the server's end each stop a statement", async () => {
  const controller = new AbortController();
  const cancelled = call("sleep", { seconds: 25 }, server, controller.signal).catch(() => {});
  await sleeping().toBe(1);
  controller.abort();
  await cancelled;
  await sleeping().toBe(0);

  await using hasty = await start(undefined, { SQL_TIMEOUT_SECONDS: "1" });
  expect(await call("sleep", { seconds: 25 }, hasty)).toContain("limit of 1 s");
  await sleeping().toBe(0);

  const leaving = await start(`${postgres.urlFor("app")}?application_name=leaving`);
  expect(await sessions("application_name = 'leaving'")).toBe(0);
  void call("sleep", { seconds: 25 }, leaving).catch(() => {});
  await sleeping().toBe(1);
  await leaving[Symbol.asyncDispose]();
  await expect.poll(() => sessions("application_name = 'leaving'"), { timeout: 10_000 }).toBe(0);
});

test("it outlives a restart, also in the middle of a call", async () => {
  const cut = call("sleep", { seconds: 25 });
  await sleeping().toBe(1);
  await Promise.all([call("notes"), call("notes")]);
  await postgres.restart();
  expect(await cut).toContain("terminating connection");
  const answers = await Promise.all(
    Array.from({ length: 30 }, () => call("notes", { body: "first" })),
  );
  expect(answers).toEqual(Array(30).fill(found));
});

test("a write whose commit is not answered is told as such, and not repeated", async () => {
  const proxy = createServer((near) => {
    const far = openSocket(postgres.port, "127.0.0.1");
    near.on("error", () => {}).pipe(far.on("error", () => {}));
    far.on("data", (data) => (data.includes("COMMIT") ? near.destroy() : near.write(data)));
    near.on("close", () => far.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const { port } = proxy.address() as AddressInfo;
  await using dropped = await start(
    postgres.urlFor("app").replace(`:${postgres.port}`, `:${port}`),
  );
  expect(await call("add", { body: "once" }, dropped)).toContain("may or may not have been made");
  expect(await call("notes", { body: "once" }, dropped)).toEqual({ rows: [{ body: "once" }] });
  proxy.close();
});

test.each([
  [
    "refused",
    async (url) => url.replace(`:${postgres.port}`, `:${await freePort()}`),
    "ECONNREFUSED",
  ],
  [
    "another password",
    (url) => url.replace(PASSWORD, `${PASSWORD}x`),
    "password authentication failed",
  ],
  ["no such database", (url) => `${url}x`, 'database "postgresx" does not exist'],
  ["a slash in the password", (url) => url.replace(PASSWORD, `1/${PASSWORD}`), "percent-encoded"],
])("a wrong address is told without the password: %s", async (_, change, cause) => {
  await using wrong = await start(await change(postgres.urlFor("app")));
  const message = await call("notes", {}, wrong);
  expect(message).toMatch(new RegExp(`${ADDRESS}: .*${cause}`));
  expect(message + wrong.stderr()).not.toContain(PASSWORD);
});

test("each caller sees their own rows, and none can take every connection", async () => {
  await using issuer = await startIssuer();
  await using http = await serveHttp(built.dir, {
    ...issuer.env,
    [ADDRESS]: postgres.urlFor("app"),
  });
  for (const [sub, body, places] of [
    ["ada", "first", 5],
    ["bo", "second", 8],
  ]) {
    const client = await httpClient(http.url, "2026", {
      headers: bearer(await issuer.token({ sub })),
    });
    expect(await call("mine", {}, { client })).toEqual({ rows: [{ body }] });
    // They still run when the next caller comes.
    for (let count = 0; count < 10; count++)
      void call("sleep", { seconds: 25 }, { client }).catch(() => {});
    await sleeping().toBe(places);
  }
});
