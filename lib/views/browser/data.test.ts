import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { followPages } from "../../runtime/api/reply/pages.ts";
import { toolOutput, toolReply } from "../../runtime/api/reply/results.ts";
import { toToolResult } from "../../runtime/core/tool.ts";
import { capped } from "../../runtime/sql/rows.ts";
import { columnsOf } from "./columns.ts";
import { plotOf, ticksFor } from "./plot.ts";
import { recordsOf, rowsOf } from "./records.ts";
import { readResult } from "./result.ts";
import { argumentsFrom, sorted, toCsv } from "./rows.ts";

const style = { locale: "en-US", timeZone: "Asia/Tokyo" };
const columnFor = (field: string, values: unknown[], format?) =>
  columnsOf(
    values.map((value) => ({ [field]: value })),
    { columns: [{ field, format }] },
    style,
  ).columns[0];
const shown = (...given: Parameters<typeof columnFor>) => given[1].map(columnFor(...given).write);
const inOrder = (values: unknown[], sign = 1) =>
  sorted([...values.keys()], columnFor("a", values), sign).map((row) => values[row]);

afterEach(() => vi.unstubAllEnvs());

const items = Array.from({ length: 50 }, (_, id) => ({ id, text: 'a "}]" \\', tags: [{ n: 1 }] }));
const reply = {
  status: 200,
  headers: new Headers(),
  notes: [],
  isComplete: true,
  data: { data: items },
};

test.each([
  ["own code", () => toToolResult({ total: 50, items })],
  ["an API", () => toToolResult(toolReply(reply as never))],
  ["an API with a schema", () => ({ structuredContent: toolOutput(reply as never) })],
  ["a query", () => ({ structuredContent: capped(items, 100) })],
])("a result of %s gives whole rows, and says when it is cut", (_name, answer) => {
  expect(readResult(answer()).cut).toBeUndefined();
  expect(rowsOf(readResult(answer()).data)).toEqual(items);
  for (let limit = 900; limit < 960; limit++) {
    vi.stubEnv("MAX_RESULT_CHARS", `${limit}`);
    const { data, cut } = readResult(answer());
    const rows = rowsOf(data);
    expect([Boolean(cut), rows.length > 5]).toEqual([true, true]);
    expect(rows).toEqual(items.slice(0, rows.length));
  }
});

test.each([
  [10, "This shows 10 items, and more may follow."],
  [99, undefined],
])("%i items of a paged list of 50 say whether more follow", async (maxItems, said) => {
  const joined = await followPages(
    async () => reply as never,
    { by: "cursor", items: "data" },
    { maxItems, names: { resume: "resume" } },
    { signal: new AbortController().signal, progress: async () => {} },
  );
  for (const result of [toToolResult(toolReply(joined)), { structuredContent: toolOutput(joined) }])
    expect(readResult(result).cut?.split(" To go on")[0]).toBe(said);
});

test("a query whose first row does not fit says so", () => {
  vi.stubEnv("MAX_RESULT_CHARS", "310");
  expect(readResult({ structuredContent: capped(items, 100) }).cut).toMatch(/^The first row/);
});

test("a result's own words are not taken for the server's", () => {
  const data = { more: "Cut to the chase" };
  expect(readResult({ structuredContent: data })).toMatchObject({ data, cut: undefined });
});

test("the list that was asked for wins over a longer one beside it", () => {
  const [asked, beside] = [[{ title: "a" }], [{ n: 1 }, { n: 2 }]];
  expect(rowsOf({ included: beside, data: asked })).toEqual(asked);
  expect(rowsOf({ orders: asked, _links: { next: beside } })).toEqual(asked);
  expect(rowsOf({ suggestions: beside, results: [] })).toEqual([]);
  expect(rowsOf({ orders: asked, filter: { items: [] } })).toEqual(asked);
  expect(rowsOf({ orders: asked, data: beside }, { columns: [{ field: "title" }] })).toEqual(asked);
  expect(rowsOf({ links: beside })).toEqual(beside);
});

test("a card's chosen fields say how far its record is unwrapped", () => {
  const data = { shelf: { book: { id: 1 } } };
  expect(recordsOf(data, { columns: [{ field: "book.id" }] })).toEqual([data.shelf]);
  expect(recordsOf({ shelf: { book: null } })).toEqual([]);
});

test("a row gives its node's fields, and else the list's own arguments", () => {
  const edge = { cursor: "c", node: { id: 7, owner: { login: "b" } } };
  const wanted = ["id", "owner", "repo"].map((name) => ({
    name,
    fields: [name],
    isShared: name !== "repo",
    as: "string" as const,
  }));
  expect(argumentsFrom(edge, wanted, { id: 1, owner: "a", repo: "r" })).toEqual({
    id: "7",
    owner: "a",
  });
  expect(columnsOf([edge], {}, style).columns.map(({ label }) => label)).toEqual([
    "ID",
    "Owner login",
  ]);
});

test("a list or a record is found in any wrapping", () => {
  const [a, b] = [{ id: 1 }, { id: 2 }];
  expect(
    rowsOf({ errors: [], tags: ["x", "y", "z"], data: { shop: { orders: { nodes: [a, b] } } } }),
  ).toEqual([a, b]);
  expect(rowsOf({ tags: ["x"], items: [] })).toEqual([]);
  expect(rowsOf({ "a.b": { c: [a] }, other: [a, b] }, { from: "a.b.c" })).toEqual([a]);
  expect(rowsOf({ a }, { from: "constructor" })).toEqual([]);
  expect(rowsOf(["x"])).toEqual([{ value: "x" }]);
  expect([{ rows: [a] }, { data: { order: a } }, [a], a].map((data) => recordsOf(data))).toEqual(
    Array(4).fill([a]),
  );
  expect(recordsOf({ id: 1, lines: [a] })).toEqual([{ id: 1, lines: [a] }]);
  expect(recordsOf({ rows: [] })).toEqual([]);
});

test("every field of any row is a column", () => {
  const { columns } = columnsOf(
    [
      { userId: 1, owner: null },
      { owner: { first_name: "A" }, tags: [] },
    ],
    {},
    style,
  );
  expect(columns.map(({ label }) => label)).toEqual(["User ID", "Owner first name", "Tags"]);
});

test("numbers keep every digit, and names that look like numbers stay as they are", () => {
  expect(shown("total", ["9007199254740993", "0.10", 7])).toEqual([
    "9,007,199,254,740,993.00",
    "0.10",
    "7.00",
  ]);
  expect(shown("mean", ["0.1234567890123456789012345", 1e-9])).toEqual([
    "0.1234567890123456789012345",
    "1e-9",
  ]);
  expect(shown("total", ["NaN", 1234.5], "currency")).toEqual(["NaN", "1,234.50"]);
  expect(shown("total", [0.1 + 0.2])).toEqual(["0.3"]);
  expect(shown("customer_id", [12345])).toEqual(["12345"]);
  expect(shown("area", ["01234", "56789"])).toEqual(["01234", "56789"]);
  const [low, high] = ["9007199254740992.5", "9007199254740993"];
  expect(inOrder([high, null, "10", 9, low, "-1"])).toEqual(["-1", 9, "10", low, high, null]);
  expect(inOrder(["a9", "", "a10"], -1)).toEqual(["a10", "a9", ""]);
});

test("only a time with a zone moves to the host's", () => {
  const values = [
    "2026-03-01T20:00:00Z",
    "2026-03-01 20:00:00+01",
    "2026-03-01 20:00:00",
    "2026-03-01",
    "2026-02-30",
  ];
  expect(shown("at", values).map((text) => text.replace(/\s/g, " "))).toEqual([
    "Mar 2, 2026, 5:00 AM",
    "Mar 2, 2026, 4:00 AM",
    "Mar 1, 2026, 8:00 PM",
    "Mar 1, 2026",
    "2026-02-30",
  ]);
  expect(shown("season", ["2026-03", "2026-27"])).toEqual(["Mar 2026", "2026-27"]);
  expect(shown("at", [1_772_395_200], "date")).toEqual(["Mar 2, 2026"]);
});

test("in CSV, text is never a formula, and a number stays one", () => {
  const values = ["=1+1", " @x", "-2+3", "a;=b", -5, "-5.5", 'say "a", b', null];
  expect(toCsv([columnFor("=a", values)], [...values.keys()]).split("\r\n")).toEqual([
    "'=a",
    "'=1+1",
    "' @x",
    "'-2+3",
    `"a;'=b"`,
    "-5",
    "-5.5",
    '"say ""a"", b"',
    "",
  ]);
});

test("a row's values take the types of the tool's inputs, and are never rounded", () => {
  const wanted = [
    { name: "a", fields: ["none", "small"], as: "number" as const },
    { name: "b", fields: ["large"], as: "number" as const },
    { name: "c", fields: ["user.id"], as: "string" as const },
    { name: "d", fields: ["none"] },
  ];
  expect(
    argumentsFrom({ small: "12", large: "9007199254740993", user: { id: 3 } }, wanted),
  ).toEqual({ a: 12, b: "9007199254740993", c: "3" });
});

test("a chart finds its axis and series, and draws dates in their order", () => {
  const rows = ["2026-01-11", "2026-01-01", "2026-01-02"].map((day, id) => ({
    id,
    day,
    sum: "1.50",
    note: "x",
  }));
  const plot = plotOf(rows, {}, style);
  expect([plot.x.field, plot.series.map(({ field }) => field), plot.isLine]).toEqual([
    "day",
    ["sum"],
    true,
  ]);
  expect(plot.points).toEqual([
    { row: 1, at: 0 },
    { row: 2, at: 0.1 },
    { row: 0, at: 1 },
  ]);
  expect(plotOf([{ hour: 1, calls: 5 }], {}, style).x.field).toBe("hour");
  expect(plotOf([{ id: "9f-a", region: "North", sold: 5 }], {}, style).x.field).toBe("region");
  expect(plotOf([{ name: "a" }], {}, style)).toBeUndefined();
});

test("an axis has a few ticks, which hold zero and every amount", () => {
  const amounts = fc.array(fc.double({ min: -1e300, max: 1e300, noNaN: true }));
  fc.assert(
    fc.property(amounts, (list) => {
      const ticks = ticksFor(list);
      const slack = (ticks[1] - ticks[0]) / 1e6;
      expect(ticks.length).toBeGreaterThan(1);
      expect(ticks.length).toBeLessThan(9);
      expect(
        [0, ...list].filter((each) => each < ticks[0] - slack || each > ticks.at(-1) + slack),
      ).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("any JSON can be shown", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (data) => {
      const rows = rowsOf(data);
      const { columns } = columnsOf(rows, {}, style);
      for (const column of columns) {
        expect(column.values.map(column.write).every((text) => typeof text === "string")).toBe(
          true,
        );
        expect(sorted([...rows.keys()], column, 1)).toHaveLength(rows.length);
      }
      expect(plotOf(rows, {}, style)?.points.length ?? rows.length).toBe(rows.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});
