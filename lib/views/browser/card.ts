import { type Column, columnsOf } from "./columns.ts";
import { html } from "./dom.ts";
import type { RecordOptions } from "./options.ts";
import { recordsOf } from "./records.ts";
import { type Fields, isFields } from "./result.ts";
import { type Draw, heading, nothing, notice, type Parts, valueNode } from "./shell.ts";
import { isAmount, type Style } from "./values.ts";

/** Longer text gets the card's whole width, and so does an amount that would break across lines. */
const SHORT_TEXT = 36;
const SHORT_AMOUNT = 15;
const MOST_INNER_ROWS = 50;

export const cellClass = ({ format }: Column): string =>
  isAmount(format) ? "amount" : format === "text" ? "words" : "whole";

export const omittedFields = (count: number): HTMLElement | false =>
  count > 0 && notice(`${count} more ${count === 1 ? "field is" : "fields are"} not shown.`);

/** A list inside the record, such as an order's lines. */
function innerTable(
  rows: Fields[],
  label: string,
  style: Style,
  options: RecordOptions = {},
): HTMLElement {
  const shown = rows.slice(0, MOST_INNER_ROWS);
  const { columns, omitted } = columnsOf(shown, options, style);
  const line = (tag: "th" | "td", content: (column: Column) => Node | string): HTMLElement =>
    html("tr", {}, ...columns.map((each) => html(tag, { class: cellClass(each) }, content(each))));
  const table = html(
    "table",
    {},
    html(
      "thead",
      {},
      line("th", (column) => column.label),
    ),
    html("tbody", {}, ...shown.map((_, row) => line("td", (column) => valueNode(column, row)))),
  );
  return html(
    "div",
    { class: "inner", tabindex: 0, role: "group", "aria-label": label },
    table,
    rows.length > shown.length && notice(`These are the first ${shown.length} of ${rows.length}.`),
    omittedFields(omitted),
  );
}

function entry(column: Column, style: Style): HTMLElement {
  const [value] = column.values;
  const isList = Array.isArray(value) && value.length > 0 && value.every(isFields);
  const room = isAmount(column.format) ? SHORT_AMOUNT : SHORT_TEXT;
  const isWide = isList || column.write(value).length > room;
  return html(
    "div",
    { class: isWide ? "wide" : undefined },
    html("dt", {}, column.label),
    html(
      "dd",
      {},
      isList ? innerTable(value, column.label, style) : html("bdi", {}, valueNode(column, 0)),
    ),
  );
}

function cardOf(records: Fields[], options: RecordOptions, style: Style): Parts {
  const { columns, omitted } = columnsOf(records.slice(0, 1), options, style);
  return [
    heading(options.title),
    html("dl", { tabindex: 0 }, ...columns.map((column) => entry(column, style))),
    omittedFields(omitted),
    records.length > 1 && notice(`This is the first of ${records.length} records.`),
  ];
}

export const drawCard: Draw = (data, { options, style }) => {
  const records = recordsOf(data, options);
  return records.length > 0 ? cardOf(records, options, style) : nothing(options.title);
};

/** What a row opens can be a list too, such as a customer's orders. */
export const drawDetails: Draw = (data, scope) => {
  const { options, style } = scope;
  const records = recordsOf(data, options);
  if (records.length < 2) return drawCard(data, scope);
  return [heading(options.title), innerTable(records, "Records", style, options)];
};
