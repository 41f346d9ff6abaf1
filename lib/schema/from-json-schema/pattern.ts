// Patterns come from Java, PCRE, Python, .NET, Go and Ruby. This restates them for JavaScript.

const posixClasses: Record<string, string> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  xdigit: "0-9a-fA-F",
  space: "\\s",
  blank: " \\t",
  word: "\\w",
  punct: "!-\\/:-@\\[-`{-~",
  graph: "!-~",
  print: " -~",
  cntrl: "\\x00-\\x1f\\x7f",
  ascii: "\\x00-\\x7f",
};

const anchors: Record<string, string> = { "\\A": "^", "\\z": "$", "\\Z": "$" };

const ESCAPE = String.raw`\\(?:[pPx]\{[^}]*\}|[pP][A-Z]|u\{\w+\}|u\w{4}|x\w{2}|c[A-Z]|k<\w+>|[^])`;
const CLASS = String.raw`\[\^?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]`;
const GROUP = String.raw`\(\?(?:#[^)]*\)|P?<\w+>|P=\w+\)|<[=!]|[a-z-]+[:)]|[^])`;
const QUANTIFIER = String.raw`(?:[*+?]|\{(?:\d+,?\d*|,\d+)\})[?+]?`;
const TOKEN = new RegExp(`${ESCAPE}|${CLASS}|${GROUP}|${QUANTIFIER}|[^]`, "gu");
const CLASS_TOKEN = new RegExp(String.raw`\[:\w+:\]|${ESCAPE}|[^]`, "gu");

/** A pattern that compiles with the `u` flag and means the same, or undefined when there is none. */
export function translatePattern(source: string): string | undefined {
  // Newer engines take inline flags and older ones do not, and the result must not depend on it.
  const isForeign = /\(\?[a-z-]+[:)]|^\/\^.*\/[a-z]*$|&&/.test(source);
  if (!isForeign && compiles(source)) return source;

  const literal = /^\/(\^.*)\/([a-z]*)$/s.exec(source);
  const leading = /^(\^?)\(\?([a-z]+)\)(.*)$/s.exec(source);
  const flags = literal?.[2] ?? leading?.[2] ?? "";
  if (/[^isug]/.test(flags)) return undefined;
  const body = (literal?.[1] ?? (leading ? `${leading[1]}${leading[3]}` : source)).replace(
    /\\Q(.*?)(?:\\E|$)/gs,
    (_, quoted: string) => quoted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  );
  const tokens = (body.match(TOKEN) ?? []).map((token) => translateToken(token, flags));
  const pattern = tokens.join("");
  return !tokens.includes(undefined) && compiles(pattern) ? pattern : undefined;
}

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

function translateToken(token: string, flags: string): string | undefined {
  if (token.startsWith("(?")) return translateGroup(token);
  if (token.startsWith("\\")) {
    const members = posixMembers(token);
    return members ? `[${members}]` : (anchors[token] ?? translateEscape(token));
  }
  if (token.length > 1 && token.startsWith("[")) return translateClass(token, flags.includes("i"));
  // A possessive quantifier only gives up backtracking, so the plain one refuses nothing more.
  if (/^[*+?{]./.test(token)) return token.replace(/\+$/, "").replace("{,", "{0,");
  if (/^[{}\]]$/.test(token)) return `\\${token}`;
  if (token === "." && flags.includes("s")) return "[\\s\\S]";
  const other = flags.includes("i") ? otherCase(token) : "";
  return other ? `[${token}${other}]` : token;
}

function translateGroup(token: string): string | undefined {
  if (token.startsWith("(?#")) return "";
  if (token === "(?>") return "(?:";
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  return /^\(\?[a-z-]/.test(token) ? undefined : token.replace("(?P<", "(?<");
}

function posixMembers(token: string): string | undefined {
  const name = /^(?:\[:|\\p\{)(\w+)(?::\]|\})$/.exec(token)?.[1]?.toLowerCase() ?? "";
  return Object.hasOwn(posixClasses, name) ? posixClasses[name] : undefined;
}

function translateEscape(token: string): string {
  const property = /^\\([pP])\{?(?:Is)?(\w+)\}?$/.exec(token);
  if (property) {
    const plain = `\\${property[1]}{${property[2]}}`;
    return compiles(plain) ? plain : `\\${property[1]}{Script=${property[2]}}`;
  }
  if (token.startsWith("\\x{")) return `\\u${token.slice(2)}`;
  // Other dialects let any punctuation be escaped.
  return /^\\[^A-Za-z0-9\\^$.*+?()[\]{}|/]$/u.test(token) ? token.slice(1) : token;
}

function translateClass(token: string, ignoresCase: boolean): string | undefined {
  // Java's intersections would be read as two ampersands.
  if (token.includes("&&[")) return undefined;
  const opening = token.startsWith("[^") ? "[^" : "[";
  const members = token.slice(opening.length, -1).match(CLASS_TOKEN) ?? [];
  const isSet = (member = ""): boolean => /^\\[dDsSwWpP]|^\[:/.test(member);
  const written = (member: string): string =>
    /^\\?[-\]^]$/.test(member)
      ? `\\${member.at(-1)}`
      : (posixMembers(member) ?? translateEscape(member));

  let text = "";
  for (let index = 0; index < members.length; index++) {
    const [from = "", dash, to] = members.slice(index, index + 3);
    const isRange = dash === "-" && to !== undefined && !isSet(from) && !isSet(to);
    const ends = isRange ? [from, to] : [from];
    text += ends.map(written).join("-");
    const others = ends.map(otherCase);
    const isOneCase = new Set(ends.map((end) => end === end.toLowerCase())).size === 1;
    if (ignoresCase && isOneCase && others.every(Boolean)) text += others.join("-");
    if (isRange) index += 2;
  }
  return `${opening}${text}]`;
}

function otherCase(letter: string): string {
  const other = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
  return letter.length === 1 && other.length === 1 && other !== letter ? other : "";
}
