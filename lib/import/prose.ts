import { byText } from "../memo.ts";
import { paragraphsOf, tableTextOf } from "./markup.ts";

/** Prose up to this length is kept whole, whatever its paragraphs. */
const SHORT = 200;
/** Under the 1,024 characters that some hosts allow a description. */
const LONGEST = 900;

const isPlainLine = (source: string): boolean => !/[\p{Cc}<>[#*&]|__|  /u.test(source);

export const plainParagraphs = (source: string): string[] =>
  isPlainLine(source)
    ? [source.slice(0, LONGEST * 10).trim()].filter(Boolean)
    : paragraphsOf(source.slice(0, LONGEST * 10));

export const plainTables = (source: string): string => tableTextOf(source.slice(0, LONGEST * 10));

/** How many paragraphs open a text. One that ends in a colon is nothing without the list after it. */
export function openingCount(paragraphs: string[]): number {
  if (paragraphs.join(" ").length <= SHORT) return paragraphs.length;
  return paragraphs[0]?.endsWith(":") ? 2 : 1;
}

export function withinLength(text: string): string {
  if (text.length <= LONGEST) return text;
  const sentenceEnd = text.lastIndexOf(". ", LONGEST);
  if (sentenceEnd > SHORT) return text.slice(0, sentenceEnd + 1);
  return `${text.slice(0, LONGEST).replace(/ \S*$|[\uD800-\uDBFF]$/, "")}…`;
}

/** Documentation as a model should get it: the first paragraph, with no markup that costs tokens. */
export const firstParagraph = byText((source): string => {
  if (source.length <= SHORT && isPlainLine(source)) return source.trim();
  const paragraphs = plainParagraphs(source);
  return withinLength(paragraphs.slice(0, openingCount(paragraphs)).join(" "));
});
