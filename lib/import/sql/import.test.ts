import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { setAt } from "../../edit/paths.ts";
import { loadProject } from "../../project/load/load.ts";
import { exampleProject } from "../../project/starters/example.ts";
import type { Project } from "../../project/types.ts";
import type { Result } from "../../result.ts";
import { postgres } from "../../runtime/sql/postgres.ts";
import { sqlite } from "../../runtime/sql/sqlite.ts";
import { loadSqlite } from "../../sql/engines/sqlite/engine.ts";
import { numbered } from "../../sql/numbered.ts";
import { openCopy } from "../../sql/open.ts";
import { scriptOf, sortScript } from "../../sql/script.ts";
import { select } from "../../sql/select.ts";
import { temporaryFolder } from "../../testing/workspace.ts";
import { mergeImport } from "../merge.ts";
import { chooseOperations } from "../reimport/choose.ts";
import { matchImports } from "../reimport/match.ts";
import { reimport } from "../reimport/reimport.ts";
import { openSource } from "../sources/sources.ts";
import { describeSql } from "./describe.ts";
import { engineOf } from "./dialect.ts";
import { LOG_ADVICE, migrationsIn } from "./files.ts";
import { importOfSql } from "./import.ts";
import { knownDatabases, refitted } from "./refit.ts";
import type { SqlInput } from "./types.ts";

function valueOf<Value>(result: Result<Value>): Value {
  if (!result.ok) throw new Error(result.message);
  return result.value;
}

const described = async (text: string, more: Partial<SqlInput> = {}) =>
  valueOf(await describeSql({ files: [{ path: "shop.sql", text }], engine: "sqlite", ...more }));
const projectOf = async (text: string) =>
  valueOf(importOfSql(await described(text)).build()).project;

/** What the page makes of files that are dropped on it. */
async function picked(given: Record<string, Buffer>) {
  const files = Object.entries(given).map(([path, bytes]) => ({
    path,
    blob: new Blob([new Uint8Array(bytes)]),
  }));
  return (valueOf(await openSource({ files }, () => {})) as { sql: SqlInput["files"] }).sql;
}

const SCHEMA = `CREATE TABLE users (id integer PRIMARY KEY, email text NOT NULL UNIQUE, password_hash text NOT NULL, token_count integer);
CREATE TABLE "order items" (
  "order" integer NOT NULL, "Line #" integer NOT NULL, "limit" text, "日本" text,
  state text NOT NULL DEFAULT 'new', at timestamp DEFAULT CURRENT_TIMESTAMP, PRIMARY KEY ("order", "Line #"));
CREATE INDEX by_limit ON "order items" ("limit");
CREATE INDEX by_time ON "order items" (at);
CREATE TABLE sessions (token text PRIMARY KEY, user_id integer);
CREATE TABLE schema_migrations (version text PRIMARY KEY);
CREATE VIEW emails AS SELECT email FROM users;
CREATE TABLE broken (,);`;

describe.each(["postgres", "sqlite"] as const)("the tables of %s", (engine) => {
  test("give tools that compile, hide secrets, and page through every row once", async () => {
    const read = importOfSql(await described(SCHEMA, { engine }));
    const { operations, notes } = read.summarise();
    expect(operations.flatMap(({ name, selected }) => (selected ? name : []))).toEqual([
      "shop_list_emails",
      "shop_list_order_items",
      "shop_get_order_items",
      "shop_list_sessions",
      "shop_list_users",
      "shop_get_users",
    ]);
    expect(notes.map(({ where }) => where)).toEqual(["shop.sql, line 10", "sessions", "users"]);
    const { project } = valueOf(read.build({ selection: operations.map(({ id }) => id) }));
    expect(JSON.stringify(project.tools)).not.toMatch(/password_hash|"token"|shop_add_users/);
    expect(JSON.stringify(project.tools)).toContain("token_count");
    expect(compile(valueOf(loadProject(project))).errors).toEqual([]);

    const { instance } = await openCopy({ engine, schema: SCHEMA });
    const { signal } = new AbortController();
    const connection = await instance.driver.connect(signal);
    async function call(name: string, input: Record<string, unknown>) {
      const { query } =
        project.tools.find((tool) => tool.name === `shop_${name}_order_items`) ?? {};
      const { text, names } = numbered(query?.sql ?? "", engine);
      const values = names.map((each) => ({ postgres, sqlite })[engine].bind(input[each]));
      const [outcome] = await connection.run([{ text, values }], signal);
      return outcome?.rows.map((row) => row.slice(0, 5).join(" "));
    }
    for (const [order, line] of [
      [2, 1],
      [1, 2],
      [1, 1],
    ])
      await call("add", { order, line });
    await call("update", { order: 1, line: 2, limit: "x", value: "y" });
    expect(await call("list", { limit: 2 })).toEqual(["1 1   new", "1 2 x y new"]);
    expect(await call("list", { limit: 2, after_order: 1, after_line: 2 })).toEqual(["2 1   new"]);
    expect(await call("list", { limit: 9, limit_2: "x", at_from: "2000-01-01" })).toHaveLength(1);
    expect(await call("update", { order: 1, line: 2, set_null: ["limit"] })).toEqual([
      "1 2  y new",
    ]);
    await call("delete", { order: 1, line: 2 });
    expect(await call("get", { order: 1, line: 2 })).toEqual([]);
    await instance.driver.close();
  }, 120_000);
});

const NOTES = "CREATE TABLE notes (id INTEGER PRIMARY KEY, body TEXT NOT NULL, pinned BOOLEAN);\n";
const QUERIES = `
-- name: GetNote :one
-- Finds a note,
-- by its id.
SELECT body FROM notes WHERE id = ?;

-- name: find_notes :many
SELECT id FROM notes WHERE body LIKE ?2 AND body <> '-- name: no' AND pinned = sqlc.narg('pin') AND id > @least LIMIT ?1;

/* name: AddNote :exec */
INSERT INTO notes (body, pinned) VALUES (?, ?)
`;

test("named queries give a tool each, however the file was saved", async () => {
  const project = await projectOf(NOTES + QUERIES);
  const tools = project.tools.map(({ name, description, input, annotations, query }) => [
    name,
    description,
    input.fields.map((field) => field.name + (field.optional ? "?" : "")).join(),
    annotations.readOnly,
    query?.maxRows,
  ]);
  expect(tools).toEqual([
    ["shop_get_note", "Finds a note, by its id.", "id", true, 1],
    ["shop_find_notes", "Find notes.", "body,pin?,least,limit", true, undefined],
    ["shop_add_note", "Add note.", "body,pinned?", false, undefined],
  ]);
  const windows = Buffer.from(`\uFEFF${NOTES}${QUERIES}`.replaceAll("\n", "\r\n"));
  const files = await picked({ "shop.sql": windows });
  expect(valueOf(importOfSql(await described("", { files })).build()).project).toEqual(project);
  const wide = picked({ "shop.sql": Buffer.from(`\uFEFF${NOTES}`, "utf16le") });
  await expect(wide).rejects.toThrow("shop.sql is not UTF-8 text");
});

test("a query that the database refuses is kept, with its error", async () => {
  const project = await projectOf(`${NOTES}-- name: bad\nSELECT nope FROM notes`);
  const { errors } = compile(project);
  expect(errors).toMatchObject([{ code: "query-refused", message: "no such column: nope" }]);
  const mended = await described(`${NOTES.replace("body", "nope")}`, {
    known: knownDatabases(project),
  });
  expect(refitted(project, mended, []).tools[0]?.annotations.readOnly).toBe(true);
});

test("migrations apply in order, without the parts that undo them", async () => {
  const files = migrationsIn([
    [
      "V10__rename.sql",
      "-- +goose Up\nALTER TABLE notes RENAME body TO text;\n-- +goose Down\nDROP TABLE notes;",
    ],
    ["V2__create.sql", `BEGIN;${NOTES}INSERT INTO notes VALUES (1, 'private', 0);COMMIT;`],
    ["V2__create.down.sql", "DROP TABLE notes;"],
  ]);
  const { project } = valueOf(importOfSql(await described("", { files })).build());
  expect(project.tools[1]?.query?.sql).toBe("SELECT id, text, pinned\nFROM notes\nWHERE id = :id");
  expect(JSON.stringify(project)).not.toContain("private");
});

test.each([
  ["psql's own copy", "\\copy notes (id, body) from stdin\n1\tprivate; private\n\\.\n"],
  ["a block", "DO $$ BEGIN INSERT INTO notes VALUES (1, 'private'); END $$;"],
  ["a procedure", "CALL add_note('private');"],
  ["a quote with a backslash", "INSERT INTO notes VALUES (1, 'it\\'s; private'), (2, 'private');"],
  ["a dump with a piece cut out", "COPY notes FROM stdin;\n1\ta\n\\.\n2\tprivate\n\\.\n"],
])("rows that come by %s stay out of the schema", (_, rows) => {
  const { schema } = sortScript(NOTES + rows, "postgres");
  expect(scriptOf(schema)).toBe(NOTES);
});

test.each([
  ["sqlite", "CREATE TABLE IF NOT EXISTS pay AS\nSELECT 'private' AS who, 7654 AS n", '"who", "n"'],
  [
    "postgres",
    "CREATE TABLE public.pay (who, n) AS\nVALUES (varchar 'private', 7654) WITH DATA",
    "who character varying, n integer",
  ],
  [
    "postgres",
    `DO $x$ BEGIN CREATE TABLE pay (who text, n int);
    IF true THEN INSERT INTO pay VALUES ('private', 1); END IF; UPDATE pay SET n = 7654; END $x$`,
    "who text, n int",
  ],
  [
    "postgres",
    `DO $$ BEGIN CREATE ROLE app LOGIN PASSWORD 'private'; END $$; DO $$ BEGIN CREATE TABLE pay (who text, n int);
    WITH one AS (SELECT 'private', 7654) INSERT INTO pay SELECT * FROM one; END $$`,
    "who text, n int",
  ],
  ["postgres", "SELECT text 'private' AS who, 7654 AS n\nINTO TABLE pay", "who text, n integer"],
] as const)(
  "on %s, the rows of %j serve Try and are not saved",
  async (engine, filled, columns) => {
    const script = `${filled};\nCREATE TABLE lost AS SELECT 'private' FROM nowhere;`;
    const { schema, rows, skipped } = await described(script, { engine, withRows: true });
    expect(schema).toContain(`pay (${columns})`);
    expect(schema).not.toMatch(/private|7654/);
    expect(skipped).toMatchObject([
      { where: "shop.sql, line 3", message: expect.stringContaining("nowhere") },
    ]);
    const copy = await openCopy({ engine, schema, rows });
    expect(await select(copy, "SELECT who || n FROM pay")).toEqual([["private7654"]]);
    await copy.instance.driver.close();
  },
  120_000,
);

test("of a DO block, only what it defined is saved", async () => {
  const { schema, skipped, drafts } = await described(
    `CREATE SCHEMA app; CREATE TABLE app.staff (id int PRIMARY KEY); SET search_path = app;
    DO $$ DECLARE boss text := 'private'; BEGIN
      CREATE EXTENSION citext; ALTER TABLE staff ADD email citext DEFAULT 'none';
      EXECUTE 'INSERT INTO staff VALUES (1, ''private'')';
      EXECUTE format('CREATE ROLE app LOGIN PASSWORD %L', 'private');
      DELETE FROM staff WHERE email = 'private';
      FOR year IN 2026..2027 LOOP
        EXECUTE format('CREATE TABLE log_%s (id int); CREATE INDEX ON log_%1$s (id)', year);
      END LOOP;
    END $$;
    DO $$ BEGIN CREATE TABLE undone (id int); PERFORM dblink_connect('password=private'); END $$;
    CREATE SERVER far FOREIGN DATA WRAPPER stripe OPTIONS (api_key 'private');
    CREATE INDEX ON nowhere (id);`,
    { engine: "postgres" },
  );
  expect(schema).not.toMatch(/private|undone|citextin/);
  expect(schema).toContain("ADD email citext DEFAULT 'none'");
  expect(new Set(drafts.map(({ path }) => path))).toEqual(
    new Set(["app.log_2026", "app.log_2027", "app.staff"]),
  );
  expect(skipped).toMatchObject([
    { where: "shop.sql, line 11", message: expect.stringContaining("dblink_connect") },
    { where: "shop.sql, line 13", message: expect.stringContaining("nowhere") },
  ]);
}, 120_000);

test("a COPY from a program is skipped, and the rest loads", async () => {
  const copy = await openCopy({
    engine: "postgres",
    schema: `${NOTES}DO $$ BEGIN COPY notes TO PROGRAM 'gzip'; END $$;`,
    rows: "COPY notes FROM PROGRAM 'cat notes.csv'; INSERT INTO notes VALUES (1, 'kept');",
  });
  const refusal = [{ message: expect.stringContaining("could not execute command") }];
  expect(copy.skipped).toMatchObject({ schema: refusal, rows: refusal });
  expect(await select(copy, "SELECT body FROM notes")).toEqual([["kept"]]);
  await copy.instance.driver.close();
}, 120_000);

test("a SQLite file is read with its write-ahead log, which is asked for where it may lack", async () => {
  await using folder = await temporaryFolder();
  const db = new Sqlite(join(folder.dir, "a.db"));
  db.exec(`${NOTES}PRAGMA journal_mode = WAL; ALTER TABLE notes ADD latest TEXT`);
  const read = async (...names: string[]) => {
    const files = names.map((name) => [name, readFileSync(join(folder.dir, name))]);
    return described("", { files: await picked(Object.fromEntries(files)) });
  };
  const [whole, alone] = [await read("a.db-shm", "a.db-wal", "a.db"), await read("a.db")];
  expect([whole.schema.includes("latest"), whole.skipped]).toEqual([true, []]);
  expect([alone.schema.includes("latest"), alone.skipped]).toMatchObject([
    false,
    [{ message: LOG_ADVICE }],
  ]);
  db.close();
});

test("a dump's full-text index is one table, which finds its rows", async () => {
  const { oo1 } = await loadSqlite();
  const db = new oo1.DB(":memory:");
  db.exec("CREATE VIRTUAL TABLE f USING fts5(x); INSERT INTO f VALUES ('one word')");
  const blocks = db.selectValues("SELECT id || ',' || quote(block) FROM f_data") as string[];
  const { schema, rows, tableCount } = await described(
    `INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','f','f',0,'CREATE VIRTUAL TABLE f USING fts5(x, tokenize=''unicode61'')');
    CREATE TABLE IF NOT EXISTS 'f_data'(id INTEGER PRIMARY KEY, block BLOB);
    ${blocks.map((row) => `INSERT INTO f_data VALUES(${row});`).join("\n")}
    CREATE TABLE IF NOT EXISTS 'f_content'(id INTEGER PRIMARY KEY, c0);
    INSERT INTO f_content VALUES(1,'one word');`,
    { withRows: true },
  );
  const copy = await openCopy({ engine: "sqlite", schema, rows });
  expect([tableCount, await select(copy, "SELECT x FROM f('word')")]).toEqual([1, [["one word"]]]);
});

test("on SQLite, a list's filter and its next page each use their index", async () => {
  const schema = `${NOTES}CREATE INDEX by_body ON notes (body);`;
  const { text, names } = numbered((await projectOf(schema)).tools[0]?.query?.sql ?? "", "sqlite");
  const copy = await openCopy({ engine: "sqlite", schema });
  async function planFor(given: string) {
    const values = names.map((name) => (name === given ? 1 : null));
    return (await select(copy, `EXPLAIN QUERY PLAN ${sqlite.tune?.(text, values)}`))[0]?.[3];
  }
  expect(await planFor("body")).toContain("INDEX by_body (body=?)");
  expect(await planFor("after_id")).toContain("(rowid>?)");
});

test("a SQLite file gives its schema, and its rows apart", async () => {
  const { oo1, capi } = await loadSqlite();
  const db = new oo1.DB(":memory:");
  db.exec(
    `${NOTES}CREATE VIRTUAL TABLE found USING fts5(body); INSERT INTO notes VALUES (1, 'it''s', x'00')`,
  );
  const bytes = Buffer.from(capi.sqlite3_js_db_export(db));
  const { schema, rows, tableCount, skipped } = await described("", {
    files: [{ path: "a.db", bytes }],
    withRows: true,
  });
  expect([tableCount, skipped, schema.includes("it''s")]).toEqual([2, [], false]);
  expect(rows).toContain("(1, 'it''s', X'00')");
  const cut = await describeSql({ files: [{ path: "a.db", bytes: bytes.subarray(0, 300) }] });
  expect(cut).toMatchObject({ message: expect.stringContaining("SQLite cannot read this file") });
});

test.each([
  ["create table a (id serial primary key)", "postgres"],
  ["create table a (tags text[], b int)", "postgres"],
  ["CREATE TABLE [a] (id INTEGER)", "sqlite"],
  ["create table a (id integer primary key autoincrement) -- not jsonb", "sqlite"],
  ["create table a (id int, serial text)", "does not say"],
  ["CREATE TABLE `a` (id int AUTO_INCREMENT)", "MySQL"],
])("the engine of %s", (sql, expected) => {
  const found = engineOf(sql);
  expect(found.ok ? found.value : found.message).toContain(expected);
});

describe("a changed schema", () => {
  async function updated(project: Project, text: string) {
    const read = importOfSql(await described(text, { known: knownDatabases(project) }));
    const [match] = matchImports(project, read);
    return valueOf(reimport(project, read, match, valueOf(chooseOperations(match))));
  }
  const TAGS = "CREATE TABLE tags (name TEXT NOT NULL);";

  test("changes table tools, keeps their edits, and names the queries that no longer fit", async () => {
    const tables = valueOf(mergeImport(exampleProject, await projectOf(NOTES + TAGS))).project;
    const at = tables.tools.findIndex(({ name }) => name === "shop_get_notes");
    const own = ["tools", at, "input", "fields", 0, "schema", "description"];
    const before = (await updated(setAt(tables, own, "Mine"), NOTES + TAGS + QUERIES)).project;
    expect(before.databases).toHaveLength(1);
    expect(await updated(before, NOTES + TAGS)).toMatchObject({ project: before, revisions: [] });

    const { project, revisions } = await updated(
      before,
      NOTES.replace("pinned BOOLEAN", "title TEXT"),
    );
    const told = revisions.map(
      ({ status, name, differences }) => `${status} ${name}: ${differences.at(-1)?.text}`,
    );
    expect(told).toEqual([
      "changed shop: Its schema has changed.",
      "changed shop_list_notes: The query has changed.",
      "changed shop_get_notes: The query has changed.",
      "changed shop_find_notes: Its query no longer fits the schema: no such column: pinned",
      "changed shop_add_note: Its query no longer fits the schema: table notes has no column named pinned",
      "removed shop_list_tags: Calls to it will fail.",
    ]);
    expect(project.tools[at]?.input.fields[0]?.schema.description).toBe("Mine");
    expect(JSON.stringify(project.tools[at]?.output)).toContain("title");
    const restored = (await updated(project, NOTES + TAGS)).project;
    expect(restored.tools.slice(0, at + 1)).toEqual(before.tools.slice(0, at + 1));
    expect(compile(restored).errors).toEqual([]);
  });

  test("that is the database's own text stays as written, and gives an unused database its tools", async () => {
    const schema = `-- Mine\n${NOTES}`;
    const bare = { ...(await projectOf(NOTES)), tools: [], imports: undefined };
    const { project } = await updated(setAt(bare, ["databases", 0, "schema"], schema), schema);
    expect(project.databases).toMatchObject([{ schema }]);
    expect(project.tools.map(({ name }) => name)).toEqual(["shop_list_notes", "shop_get_notes"]);
  });

  test("is not taken for another database's", async () => {
    const project = await projectOf(NOTES);
    const other = importOfSql(await described(TAGS, { known: knownDatabases(project) }));
    expect(matchImports(project, other)).toEqual([]);
    const both = valueOf(mergeImport(project, valueOf(other.build()).project)).project;
    expect(both.settings.map(({ name }) => name)).toEqual([
      "SHOP_DATABASE_URL",
      "SHOP_DATABASE_URL_2",
    ]);
    expect(compile(both).errors).toEqual([]);
  });
});
