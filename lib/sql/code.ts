import { codeOf, type Dialect, type Token } from "./scan.ts";

/** From a place up to, and without, another. */
export type Span = [from: number, to: number];

/** A statement's tokens without its space and comments, to be read by place. */
export class Code {
  readonly tokens: Token[];
  readonly places: number[];
  readonly dialect: Dialect;
  readonly #partners = new Map<number, number>();

  constructor(text: string, dialect: Dialect) {
    this.dialect = dialect;
    this.tokens = codeOf(text, dialect);
    this.places = [...this.tokens.keys()];
    const open: number[] = [];
    for (const at of this.places) {
      if (this.is(at, "(", "[")) open.push(at);
      const opener = this.is(at, ")", "]") ? open.pop() : undefined;
      if (opener !== undefined) this.#partners.set(opener, at).set(at, opener);
    }
  }

  /** The token's text, in upper case if it is a word. Empty beyond either end. */
  word(at: number): string {
    const token = this.tokens[at];
    return token?.kind === "word" ? token.text.toUpperCase() : (token?.text ?? "");
  }

  is(at: number, ...words: string[]): boolean {
    return words.includes(this.word(at));
  }

  kind(at: number): Token["kind"] | undefined {
    return this.tokens[at]?.kind;
  }

  startOf(at: number): number | undefined {
    return this.tokens[at]?.start;
  }

  /** What a word or a quoted name stands for, in lower case. */
  name(at: number): string | undefined {
    const kind = this.kind(at);
    return kind === "word" || kind === "quoted" ? this.unquoted(at).toLowerCase() : undefined;
  }

  unquoted(at: number): string {
    const { kind, text = "" } = this.tokens[at] ?? {};
    if (kind !== "quoted" && kind !== "string") return text;
    const mark = text.slice(-1);
    return text.slice(1, -1).replaceAll(mark + mark, mark);
  }

  /** The bracket that closes or opens this one, and for any other token its own place. */
  partner(at: number): number {
    return this.#partners.get(at) ?? at;
  }

  inside(opener: number): Span {
    return [opener + 1, this.partner(opener)];
  }

  /** The places of a span that are in none of its brackets. An opening bracket stands for its group. */
  level([from, to]: Span): number[] {
    const places: number[] = [];
    for (let at = from; at < to; at = Math.max(at, this.partner(at)) + 1) places.push(at);
    return places;
  }

  /** The first place of a word outside all brackets, or else the end. */
  outermost(word: string): number {
    const { length } = this.tokens;
    return this.level([0, length]).find((at) => this.is(at, word)) ?? length;
  }

  /** The name, with its schema, that follows the TABLE of a CREATE TABLE. */
  tableName(at: number): Span {
    const from = this.is(at + 1, "IF") ? at + 4 : at + 1;
    return [from, this.is(from + 1, ".") ? from + 3 : from + 1];
  }

  /** The parts of a list with commas. */
  items(span: Span): Span[] {
    const commas = this.level(span).filter((at) => this.is(at, ","));
    return [span[0] - 1, ...commas].map((at, index) => [at + 1, commas[index] ?? span[1]]);
  }

  /** The opening bracket around a place. */
  opener(at: number): number | undefined {
    for (let before = at - 1; before >= 0; before = Math.min(before, this.partner(before)) - 1)
      if (this.is(before, "(")) return before;
    return undefined;
  }
}
