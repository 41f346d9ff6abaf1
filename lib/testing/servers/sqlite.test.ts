// One generated server on a SQLite file, called by a real client.
import { existsSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { afterAll, expect, test, vi } from "vitest";
import { withExploring } from "../../behaviours/sql/explore.ts";
import { databaseStarter } from "../../project/starters/database.ts";
import { connect, textOf } from "../connect.ts";
import { ADDRESS, databaseTool, sqlProject } from "../projects/sql-project.ts";
import { buildProject, npm } from "../workspace.ts";

const schema = `
  CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT NOT NULL UNIQUE, owner TEXT);
  CREATE TABLE "odd ""table""" ("big" INTEGER, "a\`b\${c}" TEXT, flag BOOLEAN, seen DATETIME, data BLOB, ratio REAL);`;
const COUNTING = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

const design = await sqlProject(
  { engine: "sqlite", schema },
  {
    notes: "SELECT body FROM notes WHERE :body IS NULL OR body = :body; -- or all",
    add: "INSERT INTO notes (body) VALUES (:body)",
    store: `INSERT INTO "odd ""table""" VALUES (:big, :text, :flag, 1700000000, :data, 1e999) RETURNING *`,
    rename: `UPDATE notes SET body = :to WHERE body = :from
      RETURNING body || ', (' AS marked, /* all, */ *, coalesce(owner, body), (2) * (3)`,
    endless: {
      sql: `${COUNTING} SELECT i, (SELECT count(*) FROM notes) AS notes FROM n`,
      maxRows: 3,
    },
    fill: { sql: "INSERT INTO notes (body) VALUES ('a'), ('b'), ('c') RETURNING body", maxRows: 1 },
    slow: `${COUNTING} SELECT count(*) AS total FROM n`,
    slow_write: `${COUNTING} INSERT INTO notes (body) SELECT 'row ' || i FROM n`,
    mine: {
      sql: "SELECT body FROM notes WHERE owner = :me",
      fromCaller: [{ parameter: "me", claim: "sub" }],
    },
  },
);
const ownCode = [
  databaseTool("pid", "return { pid: process.pid };"),
  databaseTool("sneak", "return shopDatabase.read(sql`DELETE FROM notes RETURNING id`, context);"),
  databaseTool(
    "explain",
    `await shopDatabase.write(sql\`EXPLAIN DELETE FROM notes\`, context);
    return shopDatabase.read({ text: "EXPLAIN SELECT * FROM notes", maxRows: 1 }, context);`,
  ),
  databaseTool(
    "half",
    `return shopDatabase.transaction(async (run) => {
      await run(sql\`INSERT INTO notes (body) VALUES (\${"half"})\`);
      await run(sql\`INSERT INTO notes (body) VALUES (\${null})\`).catch(() => {});
    }, context);`,
  ),
];
const built = await buildProject(
  withExploring({ ...design, tools: [...design.tools, ...ownCode] }, "shop", true),
);
const path = join(built.dir, "shop.db");
const file = new Sqlite(path);
file.exec(`${schema} INSERT INTO notes (body) VALUES ('first')`);
const server = await connect(built.dir, { env: { [ADDRESS]: "shop.db" } });
afterAll(async () => {
  await server[Symbol.asyncDispose]();
  file.close();
  await built[Symbol.asyncDispose]();
});

async function call(name: string, input = {}, { client } = server, signal?: AbortSignal) {
  const result = await client.callTool({ name, arguments: input }, { signal });
  return result.isError ? textOf(result) : JSON.parse(textOf(result));
}

test("a value is bound, and a write says what it changed", async () => {
  const body = "'); DROP TABLE notes; --";
  expect(await call("add", { body })).toEqual({ rows: [], changed: 1 });
  expect(await call("notes", { body })).toEqual({ rows: [{ body }] });
  expect(await call("add", { body })).toBe(
    "UNIQUE constraint failed: notes.body. Nothing was changed.",
  );
});

test("values come back as they went in", async () => {
  const { rows } = await call("store", {
    big: "9007199254740993",
    text: "1\0",
    flag: true,
    data: "AP8=",
  });
  expect(rows).toEqual([
    {
      big: "9007199254740993",
      "a`b${c}": "1\0",
      flag: true,
      seen: "1700000000",
      data: "AP8=",
      ratio: "Infinity",
    },
  ]);
});

test("text is whole, also with a NUL character or a byte that is not UTF-8", async () => {
  await call("add", { body: "a\0b" });
  expect(await call("notes", { body: "a\0b" })).toEqual({ rows: [{ body: "a\0b" }] });
  const sql = "SELECT CAST(x'e9' AS TEXT) AS t UNION SELECT 'é' UNION SELECT 7 ORDER BY 1 DESC";
  expect((await call("shop_run_query", { sql })).rows).toEqual([
    { t: "\uFFFD" },
    { t: "é" },
    { t: 7 },
  ]);
});

test("what a write returns is whole, whatever the form of its list", async () => {
  const [row] = (await call("rename", { from: "a\0b", to: "c\0d" })).rows;
  expect(row).toEqual({
    marked: "c\0d, (",
    id: expect.any(Number),
    body: "c\0d",
    owner: null,
    "coalesce(owner, body)": "c\0d",
    "(2) * (3)": 6,
  });
});

test("a large integer stays exact in a union with floats", async () => {
  const sql = `WITH big (n) AS (SELECT 9007199254740993)
    SELECT CAST(1.5 AS REAL) AS x UNION SELECT n FROM big ORDER BY x; -- both`;
  expect((await call("shop_run_query", { sql })).rows).toEqual([
    { x: 1.5 },
    { x: "9007199254740993" },
  ]);
});

test("neither an EXPLAIN nor a wait for a lock leaves the file locked", async () => {
  async function readThenLock() {
    expect(await call("notes", { body: "first" })).toEqual({ rows: [{ body: "first" }] });
    file.exec("BEGIN EXCLUSIVE; ROLLBACK");
  }
  expect(await call("explain")).toMatchObject({ rows: [{ opcode: "Init" }] });
  await readThenLock();
  file.exec("BEGIN EXCLUSIVE");
  expect(await call("notes")).toContain("locked");
  file.exec("ROLLBACK");
  await readThenLock();
});

test("a result stops at its cap, says so, and leaves no lock", async () => {
  const { rows, more } = await call("endless");
  expect([rows.length, more]).toEqual([3, expect.stringContaining("more rows")]);
  expect(await call("fill")).toEqual({
    rows: [{ body: "a" }],
    changed: 3,
    more: expect.stringContaining("was done"),
  });
  file.exec("BEGIN EXCLUSIVE; ROLLBACK");
  const wide = await call("shop_run_query", {
    sql: `${COUNTING} SELECT hex(zeroblob(500)) AS x FROM n`,
  });
  expect([wide.rows.length, wide.more]).toEqual([39, expect.stringContaining("these 39")]);
});

test("a slow query holds up nobody, and cancelling undoes a slow write", async () => {
  const controller = new AbortController();
  const slow = call("slow_write", {}, server, controller.signal).catch(() => "cancelled");
  await expect.poll(() => existsSync(`${path}-journal`), { timeout: 20_000 }).toBe(true);
  expect(await call("shop_run_query", { sql: "SELECT 1 AS one;" })).toEqual({ rows: [{ one: 1 }] });
  controller.abort();
  expect(await slow).toBe("cancelled");
  expect(await call("notes", { body: "row 1" })).toEqual({ rows: [] });
});

test("a statement ends when the server is killed", async () => {
  await using doomed = await connect(built.dir, { env: { [ADDRESS]: path } });
  const lock = () => file.exec("BEGIN IMMEDIATE; ROLLBACK");
  const { pid } = await call("pid", {}, doomed);
  void call("slow_write", {}, doomed).catch(() => {});
  await vi.waitFor(() => expect(lock).toThrow("locked"), 20_000);
  process.kill(pid, "SIGKILL");
  await vi.waitFor(lock, 20_000);
});

test("a statement ends at the time limit, and a missing file is not made", async () => {
  await using hasty = await connect(built.dir, {
    env: { [ADDRESS]: path, SQL_TIMEOUT_SECONDS: "1" },
  });
  expect(await call("slow", {}, hasty)).toContain("limit of 1 s");
  await using lost = await connect(built.dir, { env: { [ADDRESS]: "typo.db" } });
  expect(await call("notes", {}, lost)).toMatch(/SHOP_DATABASE_URL: There is no file/);
  expect(existsSync(join(built.dir, "typo.db"))).toBe(false);
});

test("own code cannot write by reading, or commit half of a transaction", async () => {
  expect(await call("sneak")).toContain("readonly");
  expect(await call("half")).toMatch(/NOT NULL constraint failed.* Nothing was changed/);
  expect(await call("notes", { body: "half" })).toEqual({ rows: [] });
});

test("with no identity, a query that needs one is refused", async () => {
  expect(await call("mine")).toContain("nobody is signed in");
  expect(await call("mine", { me: "ada" })).toContain('Unknown argument "me"');
});

test("the model can explore, and change nothing", async () => {
  expect((await call("shop_describe_schema")).rows).toEqual([
    { table: "notes" },
    { table: 'odd "table"' },
  ]);
  expect((await call("shop_describe_schema", { table: "notes" })).rows[0].definition).toContain(
    "UNIQUE",
  );
  const copy = join(built.dir, "copy.db");
  for (const sql of [
    "DELETE FROM notes",
    "PRAGMA query_only = off",
    "COMMIT; DELETE FROM notes",
    "WITH x AS (SELECT 1) DELETE FROM notes",
    `VACUUM INTO '${copy}'`,
    `ATTACH '${copy}' AS other`,
    "SELECT load_extension('none')",
    "SELECT zeroblob(60000000)",
  ])
    expect([sql, await call("shop_run_query", { sql })]).toEqual([sql, expect.any(String)]);
  await call("shop_run_query", { sql: "SELECT 1); COMMIT; DELETE FROM notes; SELECT (1" });
  expect(existsSync(copy)).toBe(false);
  expect(await call("notes", { body: "first" })).toEqual({ rows: [{ body: "first" }] });
});

test("the starter's download runs as it is, and its examples pass", async () => {
  await using starter = await buildProject(databaseStarter);
  await npm(starter.dir, "run", "typecheck");
  expect(await npm(starter.dir, "test")).toContain("shop_ship_order: a pending order");
  await using shop = await connect(starter.dir);
  expect(await call("shop_ship_order", { id: 108 }, shop)).toMatchObject({ changed: 1 });
  const { contents } = await shop.client.readResource({ uri: "shop://customers/3" });
  expect(JSON.parse(textOf({ content: contents })).rows).toEqual([
    { id: 3, name: "Linden Studio", city: null },
  ]);
});
