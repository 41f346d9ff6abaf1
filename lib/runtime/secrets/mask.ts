// Finds secrets in text, in time that grows only with the text: a caller can choose both.
import { toBase64 } from "../core/base64.ts";

type Span = [start: number, end: number];
type Form = [text: string, mustStandAlone: boolean];

/** An address inside an address, as in a redirect to a login page, is encoded more than once. */
const MAX_LAYERS = 4;
const START_LENGTH = 16;
/** A shorter secret may be a name, which a document can hold as its author. */
const KEY_LENGTH = 16;
const ESCAPE =
  /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}|\\u[\da-f]{4}|\\[^\w\s]|\\[nrt]|&#x?[\da-f]{1,8};|&(?:amp|lt|gt|quot);/gi;
const NAMED_ESCAPES: Record<string, string> = {
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
};
const utf8 = new TextDecoder();
/** A call masks with the same secrets several times, and the next call mostly has them too. */
const recentForms = new Map<string, Form[]>();
const MAX_RECENT = 32;

/** Such a secret may be part of ordinary text, so it is masked only where it stands alone. */
export function isWordLike(secret: string): boolean {
  return secret.length < 8 || /^[a-z]{1,15}$/i.test(secret);
}

/** Masks each secret as it is, and also URL-encoded, escaped for JSON or HTML, or in base64. */
export function secretMask(secrets: string[], mark = "[secret]"): (text: string) => string {
  const forms = formsOfAll(secrets);
  if (forms.length === 0) return (text) => text;
  const starts = forms.map(([form]) => form.slice(0, START_LENGTH));
  const shortest = Math.min(...starts.map((start) => start.length));
  return (text) => {
    // A large reply has a million strings, and the full search makes garbage for each.
    if (text.length < shortest) return text;
    if (!/[%\\&]/.test(text) && !starts.some((start) => text.includes(start))) return text;
    let masked = "";
    let done = 0;
    for (const [start, end] of spansIn(text, forms, MAX_LAYERS).sort(([a], [b]) => a - b)) {
      if (start >= done) masked += text.slice(done, start) + mark;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  };
}

/** A mask would ruin an archive or an image, so a file can only be withheld. Text is its base64. */
export function holdsKey(file: Uint8Array | string, secrets: string[]): boolean {
  const forms = formsOfAll(secrets.filter((secret) => secret.length >= KEY_LENGTH));
  if (forms.length === 0) return false;
  const text = typeof file === "string" ? file : utf8.decode(file);
  return forms.some((form) => occurrences(text, form).length > 0);
}

/** How many characters at the end of a text may be the start of a secret. */
export function unfinishedLength(text: string, secrets: string[]): number {
  const lengths = formsOfAll(secrets).map(([form]) =>
    form.includes(text.slice(-1)) ? text.slice(-form.length).split("").reduce(matcher(form), 0) : 0,
  );
  return Math.max(0, ...lengths);
}

function formsOfAll(secrets: string[]): Form[] {
  const key = JSON.stringify(secrets);
  let forms = recentForms.get(key);
  if (forms) return forms;
  const given = secrets.map((secret) => secret.trim()).filter(Boolean);
  forms = [...new Map(given.flatMap(formsOf))];
  if (recentForms.size === MAX_RECENT) recentForms.clear();
  recentForms.set(key, forms);
  return forms;
}

function formsOf(secret: string): Form[] {
  const spellings = [secret, secret.replaceAll(" ", "+"), secret.replace(ESCAPE, unescape)];
  const plain = spellings.map((text): Form => [text, isWordLike(text)]);
  if (secret.length < 8) return plain;
  const encode = (text: string): string => toBase64(new TextEncoder().encode(text));
  // Inside longer base64, a secret has one spelling for each of the three places it can start at.
  const inside = [0, 1, 2].map((shift) =>
    encode(" ".repeat(shift) + secret)
      .replace(/.=+$/, "")
      .slice(shift && shift + 1),
  );
  const base64 = [encode(secret), ...inside].flatMap((text): Form[] => [
    [text, false],
    [text.replaceAll("+", "-").replaceAll("/", "_"), false],
  ]);
  return [...plain, ...base64];
}

function unescape(escape: string): string {
  if (escape.startsWith("%")) {
    const bytes = escape.slice(1).split("%");
    return utf8.decode(Uint8Array.from(bytes, (hex) => parseInt(hex, 16)));
  }
  const [, hex, decimal] = /^(?:\\u|&#x)(\w+)|^&#(\d+);/i.exec(escape) ?? [];
  const code = hex ? parseInt(hex, 16) : Number(decimal);
  if (code <= 0x10ffff) return String.fromCodePoint(code);
  return NAMED_ESCAPES[escape] ?? escape.replace(/^\\/, "");
}

function spansIn(text: string, forms: Form[], layers: number): Span[] {
  const spans = forms.flatMap((form) => occurrences(text, form));
  const decoded = layers > 0 ? text.replace(ESCAPE, unescape) : text;
  const inner = decoded === text ? [] : spansIn(decoded, forms, layers - 1);
  if (inner.length === 0) return spans;

  // How far each place of the decoded text has moved.
  const shifts = new Uint32Array(decoded.length + 1);
  let [shift, filled] = [0, 0];
  for (const { 0: escape, index } of text.matchAll(ESCAPE)) {
    const { length } = unescape(escape);
    shifts.fill(shift, filled, (filled = index - shift + length));
    shift += escape.length - length;
  }
  shifts.fill(shift, filled);
  return [...spans, ...inner.map((span) => span.map((at) => at + (shifts[at] ?? 0)) as Span)];
}

/** Knuth, Morris and Pratt's search, because `indexOf` can take quadratic time on a long key. */
function matcher(form: string): (matched: number, next: string | undefined) => number {
  const borders = [0];
  function advance(matched: number, character: string | undefined): number {
    while (matched > 0 && form[matched] !== character) matched = borders[matched - 1] ?? 0;
    return form[matched] === character ? matched + 1 : 0;
  }
  for (let at = 1; at < form.length; at++) borders[at] = advance(borders[at - 1] ?? 0, form[at]);
  return advance;
}

function occurrences(text: string, [form, mustStandAlone]: Form): Span[] {
  const first = text.length < form.length ? -1 : text.indexOf(form.slice(0, START_LENGTH));
  if (first < 0) return [];
  const advance = matcher(form);
  const spans: Span[] = [];
  for (let at = first, matched = 0; at < text.length; at++) {
    matched = advance(matched, text[at]);
    if (matched < form.length) continue;
    const neighbours = text.charAt(at - matched) + text.charAt(at + 1);
    if (!mustStandAlone || !/[a-z\d]/i.test(neighbours)) spans.push([at + 1 - matched, at + 1]);
  }
  return spans;
}
