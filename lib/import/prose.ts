/** Prose up to this length is kept whole, whatever its paragraphs. */
const SHORT = 200;
/** Under the 1,024 characters that some hosts allow a description. */
const LONGEST = 900;

/** Documentation as a model should get it: the first paragraph, with no markup that costs tokens. */
export function firstParagraph(source: string): string {
  if (source.length <= SHORT && !/[\p{Cc}<[#]|  /u.test(source)) return source.trim();
  const text = source
    .slice(0, LONGEST * 10)
    .replace(/\r\n?/g, "\n")
    .replace(/!?\[([^[\]\n]*(?:\n[^[\]\n]+)?)\]\((?:https?:|[/#.])[^()\s]*\)/g, "$1")
    .replace(/<\/?p>/gi, "\n\n")
    .replace(/<br ?\/?>/gi, "\n")
    .trim();
  const paragraphs = text.split(/\n\s*\n/).filter((part) => !/^#+ .*$/.test(part.trim()));
  // A paragraph that ends in a colon is nothing without the list after it.
  const count = text.length <= SHORT ? Infinity : paragraphs[0]?.trimEnd().endsWith(":") ? 2 : 1;
  const kept = paragraphs
    .slice(0, count)
    .join(" ")
    .replace(/^#+ .*\n/, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  if (kept.length <= LONGEST) return kept;
  const sentenceEnd = kept.lastIndexOf(". ", LONGEST);
  if (sentenceEnd > SHORT) return kept.slice(0, sentenceEnd + 1);
  return `${kept.slice(0, LONGEST).replace(/ \S*$|[\uD800-\uDBFF]$/, "")}…`;
}
