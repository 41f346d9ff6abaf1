import { PARTIAL } from "../../runtime/api/reply/partial.ts";
import { ASK_FOR_LESS } from "../../runtime/core/environment.ts";
import type { ViewResult } from "./helper-types.ts";

export type ToolResult = {
  content?: { type: string; text?: string }[];
  structuredContent?: unknown;
  isError?: boolean;
};

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const failure = (text: string): ViewResult => ({ data: undefined, text, isError: true });

/** The server's own words for a cut text or reply, a page of an API, and a query's first rows. */
const CUT_MARKS = [ASK_FOR_LESS, ...Object.values(PARTIAL)];

/** The field in which a query's result says that there is more. */
export const MORE = "more";

const cutIn = (notes: unknown[]): string | undefined =>
  notes
    .flat()
    .flatMap((note) => (typeof note === "string" ? note.split("\n") : []))
    .find((line) => CUT_MARKS.some((mark) => line.includes(mark)))
    ?.replace(/^\[(.*)\]$/, "$1");

export function readResult({ content = [], structuredContent, isError }: ToolResult): ViewResult {
  const [text = "", ...notes] = content.flatMap((block) => block.text ?? []);
  if (isError) return failure([text, ...notes].join("\n"));
  const told = cutIn(notes);
  const data = structuredContent ?? parse(text) ?? (told && parse(closedAfterLastItem(text)));
  if (!isFields(data)) return { data, text, isError: false, cut: told };
  const { _cut, _notes, _errors, ...fields } = data;
  const more = cutIn([fields[MORE]]);
  if (more) delete fields[MORE];
  const failed = _errors ? "The API reported errors for the rest." : undefined;
  return {
    data: fields,
    text,
    isError: false,
    cut: cutIn([_cut, _notes]) ?? more ?? told ?? failed,
  };
}

/** An integer that a number cannot hold stays as its digits. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
      typeof value === "number" &&
      !Number.isSafeInteger(value) &&
      /^-?\d+$/.test(`${context?.source}`)
        ? context?.source
        : value,
    );
  } catch {
    return undefined;
  }
}

/** JSON that ends early, up to the last whole record of the list that it ends in. */
function closedAfterLastItem(text: string): string {
  const closers: string[] = [];
  let [end, rest] = [0, ""];
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/g)) {
    if (token === "[" || token === "{") closers.unshift(token === "[" ? "]" : "}");
    if (token !== "]" && token !== "}") continue;
    closers.shift();
    if (closers.length > 0 && closers.indexOf("]") === 0 && closers.lastIndexOf("]") === 0)
      [end, rest] = [index + 1, closers.join("")];
  }
  return text.slice(0, end) + rest;
}
