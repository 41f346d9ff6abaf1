// Tells SQL's code from its strings, quoted names and comments. It knows no grammar: the engines do.

export type Dialect = "postgres" | "sqlite";

export type Token = {
  /**
   * A `parameter` is `:name`, and a `placeholder` any other way to leave room for a value, such as
   * `$1` or `?`. A `command` is a line for the database's shell, such as psql's `\connect`.
   */
  kind:
    | "space"
    | "comment"
    | "command"
    | "string"
    | "quoted"
    | "word"
    | "number"
    | "parameter"
    | "placeholder"
    | "symbol";
  text: string;
  start: number;
};

/** Where the token that starts at `at` ends, if it is of this kind. */
type Rule = [Token["kind"], (text: string, at: number) => number | undefined];

const matching =
  (pattern: RegExp): Rule[1] =>
  (text, at) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : undefined;
  };

function endOf(text: string, closer: string, from: number): number {
  const found = text.indexOf(closer, from);
  return found < 0 ? text.length : found + closer.length;
}

// These are loops, because a regular expression runs out of stack on a literal of some megabytes.
const between =
  (opener: string, closer: string): Rule[1] =>
  (text, at) => {
    if (!text.startsWith(opener, at)) return undefined;
    let end = endOf(text, closer, at + opener.length);
    while (opener === closer && text[end] === closer) end = endOf(text, closer, end + 1);
    return end;
  };

function escapedString(text: string, at: number): number | undefined {
  if (text[at + 1] !== "'" || text[at]?.toLowerCase() !== "e") return undefined;
  for (let end = at + 2; end < text.length; end++) {
    if (text[end] === "\\" || text.startsWith("''", end)) end++;
    else if (text[end] === "'") return end + 1;
  }
  return text.length;
}

const dollarTag = matching(/\$(?:[a-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$/iy);

function dollarString(text: string, at: number): number | undefined {
  const body = dollarTag(text, at);
  return body && endOf(text, text.slice(at, body), body);
}

function nestedComment(text: string, at: number): number | undefined {
  if (!text.startsWith("/*", at)) return undefined;
  const marks = /\/\*|\*\//g;
  marks.lastIndex = at;
  let depth = 0;
  for (let mark; (mark = marks.exec(text));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

const space: Rule = ["space", matching(/\s+/y)];
const common: Rule[] = [
  ["string", between("'", "'")],
  ["number", matching(/\d[\w.]*/y)],
  ["word", matching(/[a-z_\u0080-\uffff][\w$\u0080-\uffff]*/iy)],
  ["quoted", between('"', '"')],
];

const rules: Record<Dialect, Rule[]> = {
  postgres: [
    space,
    ["string", escapedString],
    ...common,
    ["comment", matching(/--[^\r\n]*/y)],
    ["comment", nestedComment],
    ["symbol", matching(/::/y)],
    // A colon that touches a value is PostgreSQL's own, as in tags[1:n] and json_object('a':b).
    ["parameter", matching(/(?<![\w'")\]]):[a-z_\u0080-\uffff][\w\u0080-\uffff]*/iy)],
    ["string", dollarString],
    ["placeholder", matching(/\$\d+/y)],
    ["command", matching(/\\[^\r\n]*/y)],
  ],
  sqlite: [
    space,
    ...common,
    ["comment", matching(/--[^\n]*/y)],
    ["comment", between("/*", "*/")],
    ["quoted", between("`", "`")],
    ["quoted", between("[", "]")],
    ["parameter", matching(/:[a-z_\u0080-\uffff][\w\u0080-\uffff]*/iy)],
    ["placeholder", matching(/\?\d*|[:@$][\w\u0080-\uffff]+/y)],
    ["command", matching(/(?<=^\uFEFF?)\.[a-z]+(?: [^\r\n;]*)?$/my)],
  ],
};

export function tokenAt(text: string, start: number, dialect: Dialect): Token {
  for (const [kind, read] of rules[dialect]) {
    const end = read(text, start);
    if (end) return { kind, text: text.slice(start, end), start };
  }
  return { kind: "symbol", text: text.charAt(start), start };
}

/** Every character of the text is in exactly one token. What is left open runs to the end. */
export function* tokensOf(text: string, dialect: Dialect): Generator<Token> {
  for (let at = 0; at < text.length;) {
    const token = tokenAt(text, at, dialect);
    yield token;
    at += token.text.length;
  }
}

export const isCode = ({ kind }: Token): boolean => kind !== "space" && kind !== "comment";

export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export const isLiteral = ({ kind }: Token): boolean => kind === "string" || kind === "number";

/** The tokens that are neither space nor a comment. */
export const codeOf = (text: string, dialect: Dialect): Token[] =>
  [...tokensOf(text, dialect)].filter(isCode);

/** The names of the `:named` parameters, each once, in the order in which they first appear. */
export function parameterNames(text: string, dialect: Dialect): string[] {
  const parameters = codeOf(text, dialect).filter(({ kind }) => kind === "parameter");
  return [...new Set(parameters.map((token) => token.text.slice(1)))];
}

/** The text with what `replace` gives in place of each `:name`. */
export function replaceParameters(
  text: string,
  dialect: Dialect,
  replace: (name: string) => string,
): string {
  return Array.from(tokensOf(text, dialect), (token) =>
    token.kind === "parameter" ? replace(token.text.slice(1)) : token.text,
  ).join("");
}
