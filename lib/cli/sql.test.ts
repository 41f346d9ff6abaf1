import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { buildCommandLine } from "../testing/command-line.ts";

const SCHEMA = "CREATE TABLE orders (id integer PRIMARY KEY, due date NOT NULL);";

let cli;
const write = (path, text) => writeFileSync(join(cli.home, path), text);
const read = (path) => readFileSync(join(cli.home, path), "utf8");
const run = (line) => cli.run(cli.home, line.split(" "));

beforeAll(async () => {
  cli = await buildCommandLine();
  mkdirSync(join(cli.home, "migrations"));
  write("migrations/1_orders.sql", SCHEMA);
  write("newer.sql", SCHEMA.replace("due", "due_on"));
  write(
    "queries.sql",
    "-- name: late_orders :many\n-- Late ones.\nSELECT id FROM orders WHERE due < :day;",
  );
});
afterAll(() => cli.remove());

test("the bundled PostgreSQL finds its files, and an extension's", () => {
  write("shop.sql", "CREATE EXTENSION citext; CREATE TABLE people (name citext PRIMARY KEY);");
  expect(run("generate shop.sql --out shop")).toMatchObject({
    status: 0,
    stderr: "PostgreSQL schema: imported 2 of 4 operations. --all adds 2 that write.\n",
  });
  expect(read("shop/.env.example")).toContain("SHOP_DATABASE_URL");
});

test("what is missing is asked for", () => {
  expect(run("check queries.sql").stderr).toContain("Add --schema");
  expect(run("check migrations").stderr).toContain("Add --database postgres or --database sqlite");
  write("broken.sql", "CREATE TABLE (;");
  expect(run("check broken.sql --database sqlite").stderr).toContain("tables. broken.sql, line 1");
});

test("a SQLite file gives its tables' tools, also to a project of queries", () => {
  new Sqlite(join(cli.home, "stock.db")).exec(SCHEMA);
  expect(run("generate queries.sql --schema stock.db --out stock").status).toBe(0);
  expect(run("generate stock.db --all --out stock").stderr).toContain("5 added");
});

test("the latest changes of a SQLite file that is in use are read", () => {
  const db = new Sqlite(join(cli.home, "live.db"));
  db.exec(`PRAGMA journal_mode = WAL; ${SCHEMA}`);
  expect(run("generate live.db --out live")).toMatchObject({
    status: 0,
    stderr: "SQLite schema: imported 2 of 5 operations. --all adds 3 that write.\n",
  });
  db.close();
});

test("the engine's process cannot read the person's files, write, start a program or evaluate text", () => {
  const engine = read("dist/engine.mjs");
  write(
    "dist/engine.mjs",
    `import * as fs from "node:fs";
    import { spawnSync } from "node:child_process";
    const tries = [() => fs.readFileSync("newer.sql"), () => fs.writeFileSync("dist/new", ""),
      () => spawnSync(process.execPath, ["-v"]), () => eval("1")];
    const told = tries.map((each) => { try { each(); return "done"; } catch (error) { return error.code ?? error.name; } });
    process.on("message", () => process.send({ ok: false, message: [...told, process.env.PATH].join() }));`,
  );
  const { stderr } = run("check newer.sql");
  write("dist/engine.mjs", engine);
  expect(stderr).toContain(`failed: ${"ERR_ACCESS_DENIED,".repeat(3)}EvalError,\n`);
});

test.skipIf(process.platform === "win32")("a command that is ended ends its busy engine", () => {
  const engine = read("dist/engine.mjs");
  write(
    "dist/engine.mjs",
    `const command = process.ppid;
    process.on("message", () => { process.kill(command); while (process.ppid === command); });`,
  );
  const { stderr } = run("check newer.sql");
  write("dist/engine.mjs", engine);
  expect(stderr).toContain("it ended with SIGTERM");
});

test("queries are generated, checked when they are edited, and named when the schema leaves them", () => {
  const generate = "generate queries.sql --schema migrations --database sqlite --out late";
  expect(run(generate).status).toBe(0);
  expect(run(`${generate} --check`).status).toBe(0);

  write(
    "late/mcp-project.json",
    read("late/mcp-project.json").replace("SELECT id", "SELECT id, due"),
  );
  expect(run("generate late/mcp-project.json --out late").status).toBe(0);
  expect(read("late/src/tools/db_late_orders.ts")).toContain("due: z.string()");

  for (const line of [
    "generate newer.sql --out late",
    "check late/mcp-project.json --schema newer.sql",
  ]) {
    const { status, stdout, stderr } = run(line);
    expect(stdout + stderr).toMatch(/db_late_orders[^]*no such column: due/);
    expect(status).toBe(1);
  }
});
