import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import Sqlite from "libsql";
import { dialog, drop, fileWith, finish, open } from "./import.ts";
import { result, run, tab } from "./try.ts";
import {
  button,
  expect,
  expectAccessible,
  field,
  region,
  saveProjectFile,
  select,
  test,
  writeCode,
} from "./workbench.ts";

const DUMP = `\\restrict abc
SELECT pg_catalog.set_config('search_path', '', false);
CREATE EXTENSION citext WITH SCHEMA public;
CREATE TYPE public.state AS ENUM ('new', 'paid');
CREATE TABLE public.customers (id serial PRIMARY KEY, name public.citext NOT NULL, password_hash text NOT NULL);
ALTER TABLE public.customers OWNER TO shop;
CREATE TABLE public.orders (id bigint PRIMARY KEY, customer_id int NOT NULL REFERENCES public.customers, state public.state NOT NULL);
CREATE TABLE public.broken (a nothing);
COPY public.customers (id, name, password_hash) FROM stdin;
1\tAnn\thunter2
2\tBo\tswordfish
\\.
COPY public.orders (id, customer_id, state) FROM stdin;
9007199254740993\t1\tpaid
7\t2\tpaid
\\.
`;
const STARTING = { timeout: 90_000 };

const editor = (page: Page) => region(page, "Editor");
const cells = (page: Page) => result(page).getByRole("cell");
const saved = async (page: Page) => readFileSync(await saveProjectFile(page), "utf8");

test("a pasted dump and a query give a typed tool, which runs on the dump's rows", async ({
  page,
}) => {
  test.slow();
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(request.url()));
  await open(page);
  await button(page, "Add tool").click();
  await field(editor(page), "Description").fill("Lists the orders in a state.");
  await editor(page).getByRole("radio", { name: "SQL query" }).check();
  await button(page, "Add its schema").click();
  expect(loaded.filter((url) => url.includes("engines/"))).toEqual([]);
  await writeCode(page, "Schema as SQL", DUMP);
  await expect(editor(page)).toContainText("2 tables · 1 statement skipped", STARTING);
  await expect(field(page, "Skipped statements")).toContainText('type "nothing" does not exist');

  await select(page, "orders_new_tool");
  await writeCode(
    page,
    "Query",
    "SELECT o.id, nam FROM orders o JOIN customers c ON c.id = customer_id",
  );
  await expect(editor(page)).toContainText('column "nam" does not exist');
  await expect(editor(page).locator(".squiggly-error")).toHaveCount(1);
  await writeCode(
    page,
    "Query",
    "SELECT o.id, name FROM orders o JOIN customers c ON c.id = customer_id WHERE ",
  );
  await page.keyboard.type("o.sta");
  await expect(page.locator(".suggest-widget")).toContainText("orders · state not null");
  await page.keyboard.press("Tab");
  await page.keyboard.type(" = :wanted ORDER BY 1");
  await expect(editor(page)).toContainText("Only reads · 1 parameter · 2 columns");
  await expect(editor(page).getByRole("checkbox", { name: "Read-only" })).toBeChecked();

  await page.getByRole("tab", { name: "Try" }).click();
  await run(page, "Tool: orders_new_tool", { wanted: "paid" });
  await expect(cells(page)).toHaveText(["7", "Bo", "9007199254740993", "Ann"]);
  const text = await saved(page);
  expect(text).not.toMatch(/Ann|hunter2|OWNER/);
  expect(JSON.parse(text).tools.at(-1)).toMatchObject({
    input: { fields: [{ name: "wanted", schema: { values: ["new", "paid"] } }] },
  });
});

// On SQLite, as PostgreSQL takes seconds to start each copy that this needs.
const SHOP = `CREATE TABLE customers (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, password_hash TEXT NOT NULL);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers);
INSERT INTO customers VALUES (1, 'Ann', 'hunter2'), (2, 'Bo', 'swordfish');
INSERT INTO orders VALUES (9007199254740993, 1), (7, 2);
-- name: orders
SELECT o.id, name FROM orders o JOIN customers c ON c.id = customer_id WHERE o.id <= :last ORDER BY 1;`;

test("a saved example holds the rows that are ticked, and no others", async ({ page }) => {
  await open(page);
  await drop(page, fileWith("shop.sql", SHOP));
  await finish(page);
  await expect(editor(page)).toContainText("A number, or its digits");
  await page.getByRole("tab", { name: "Try" }).click();
  await field(tab(page), "last").fill("9007199254740993");
  await run(page);
  await expect(cells(page)).toHaveText(["7", "Bo", "9007199254740993", "Ann"]);
  await expectAccessible(page);

  await button(editor(page), "Schema").click();
  await button(page, "Tick given rows").click();
  await field(editor(page), "Table").selectOption("orders");
  await field(page, "Keep row 1").click();
  await expect(editor(page)).toContainText("They all load");
  await expectAccessible(page, '[aria-label="Editor"]');
  await button(result(page), "Save as example").click();
  await expect(page.getByText("Saved the example")).toBeVisible();
  const text = await saved(page);
  expect(text).not.toMatch(/Ann|swordfish/);
  expect(JSON.parse(text).tools.at(-1)).toMatchObject({
    examples: [{ result: { structuredContent: { rows: [{ id: 7, name: "Bo" }] } } }],
  });
});

test("a SQLite file comes with its log, and a table that is made from values is saved without them", async ({
  page,
}) => {
  const path = fileWith("live.db", "");
  const db = new Sqlite(path);
  db.exec("CREATE TABLE early (a); PRAGMA journal_mode = WAL; CREATE TABLE late (b)");
  await open(page);
  await drop(page, path, `${path}-wal`);
  await expect(dialog(page)).toContainText("List the table late");
  await finish(page);

  await button(editor(page), "Schema").click();
  await field(page, "Files of the schema").setInputFiles(path);
  await expect(page.getByText("a file that ends in -wal")).toBeVisible();
  await expect(editor(page)).toContainText("1 table");
  await field(page, "Files of the schema").setInputFiles([path, `${path}-wal`]);
  await expect(editor(page)).toContainText("2 tables");
  db.close();

  await writeCode(
    page,
    "Schema as SQL",
    "CREATE TABLE pay AS SELECT 'Ann' AS who, 7654321 AS sum;",
  );
  await expect(page.getByText("Its rows are kept for Try")).toBeVisible();
  const text = await saved(page);
  expect(JSON.parse(text).databases[0].schema).toEqual(['CREATE TABLE pay ("who", "sum");', ""]);
  expect(text).not.toMatch(/Ann|7654321/);
});

const SCRIPT = `CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, body TEXT NOT NULL, api_token TEXT);
INSERT INTO notes (body) VALUES ('first');`;

test("an imported schema's tools run, write to the copy, and follow the schema", async ({
  page,
}) => {
  await open(page);
  await drop(page, fileWith("notes.sql", SCRIPT));
  await expect(dialog(page)).toContainText("2 of 5 selected");
  await expect(dialog(page)).toContainText("api_token looks like a password or a token");
  await dialog(page)
    .getByRole("checkbox", { name: /^INSERT/ })
    .check();
  await finish(page);

  await page.getByRole("tab", { name: "Try" }).click();
  await run(page, "Tool: notes_add_notes", { body: "second" });
  await expect(result(page)).toContainText("1 row changed");
  await run(page, "Tool: notes_list_notes", {});
  await expect(cells(page)).toHaveText(["1", "first", "2", "second"]);

  const endless =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) AS c FROM n";
  await writeCode(page, "Query", endless);
  await expect(editor(page)).toContainText("0 parameters");
  await button(tab(page), "Run").click();
  await expect(result(page)).toContainText("Running");
  await button(tab(page), "Cancel").click();
  await expect(result(page)).toContainText("The call was cancelled.");
  await writeCode(page, "Query", "SELECT body FROM notes LIMIT :limit");
  await expect(editor(page)).toContainText("1 parameter");
  // The input's bounds have outlived the moment in which the query lacked it.
  await run(page, "Tool: notes_list_notes", { limit: 501 });
  await expect(result(page)).toContainText("500");
  await run(page, "Tool: notes_list_notes", {});
  await expect(cells(page).first()).toHaveText("first");

  await writeCode(page, "Query", "SELECT id FROM notes WHERE body = :who");
  await button(editor(page), "Rows and callers").click();
  await field(page, "Where :who comes from").selectOption("caller");
  await run(page, "Tool: notes_list_notes", {});
  await expect(result(page)).toContainText("nobody is signed in");
  await tab(page).getByLabel("The caller's sub").fill("first");
  await run(page);
  await expect(cells(page)).toHaveText(["1"]);

  await drop(page, fileWith("notes.sql", SCRIPT.replaceAll("body", "title")));
  await expect(dialog(page)).toContainText("no longer fits the schema: no such column: body");
});
