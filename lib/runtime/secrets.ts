import { toBase64 } from "./base64.ts";
import { secretValues } from "./environment.ts";
import { toJson } from "./results.ts";

/** A shorter secret may be part of an ordinary word, so it is masked only where it stands alone. */
const DISTINCT_LENGTH = 8;
const LONGEST_PIECE = 1000;

const HTML_NAMES: Record<string, string> = { "&": "|amp", "<": "|lt", ">": "|gt", '"': "|quot" };

export function maskSecrets(text: string, secrets: string[] = secretValues()): string {
  return secretMask(secrets)(text);
}

/** Masks each secret as it is, and also URL-encoded, escaped for JSON or HTML, or in base64. */
export function secretMask(secrets: string[]): (text: string) => string {
  const forms = [...new Set(secrets.map((secret) => secret.trim()))]
    .filter(Boolean)
    .flatMap((secret) => [secret, ...base64Forms(secret)])
    .flatMap(piecesOf)
    // Longest first, so that a secret which contains another is masked whole.
    .sort((a, b) => b.length - a.length);
  if (forms.length === 0) return (text) => text;
  const pattern = new RegExp(forms.map(patternOf).join("|"), "g");
  return (text) => text.replace(pattern, "[secret]");
}

/** A pattern for the whole of a key file would be too large to run. */
function piecesOf(text: string): string[] {
  const length = Math.ceil(text.length / Math.ceil(text.length / LONGEST_PIECE));
  return text.match(new RegExp(`.{1,${length}}`, "gsu")) ?? [];
}

/** Inside longer base64, a secret has one spelling for each of the three places it can start at. */
function base64Forms(secret: string): string[] {
  if (secret.length < DISTINCT_LENGTH) return [];
  const encode = (text: string): string => toBase64(new TextEncoder().encode(text));
  const inside = [0, 1, 2].map((shift) =>
    encode(" ".repeat(shift) + secret)
      .replace(/.=+$/, "")
      .slice(shift && shift + 1),
  );
  return [encode(secret), ...inside].flatMap((form) => [
    form,
    form.replaceAll("+", "-").replaceAll("/", "_"),
  ]);
}

function patternOf(secret: string): string {
  const pattern = secret.replace(/[^a-zA-Z\d]/gu, (character) => {
    const hex = (code: number, digits: number): string =>
      code
        .toString(16)
        .padStart(digits, "0")
        .replace(/[a-f]/g, (d) => `[${d}${d.toUpperCase()}]`);
    const units = character.split("").map((unit) => unit.charCodeAt(0));
    const spellings = [
      ...new Set([character, JSON.stringify(character).slice(1, -1), `\\${character}`]),
    ].map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    // An address inside an address, as in a redirect to a login page, is encoded more than once.
    const percent = [...new TextEncoder().encode(character)].map(
      (byte) => `%(?:25){0,3}${hex(byte, 2)}`,
    );
    const code = character.codePointAt(0) ?? 0;
    const html = `&(?:#0*${code}|#[xX]0*${hex(code, 1)}${HTML_NAMES[character] ?? ""});`;
    const unicode = units.map((unit) => `\\\\u${hex(unit, 4)}`);
    const plus = character === " " ? ["\\+", "%2[bB]"] : [];
    return `(?:${[percent.join(""), unicode.join(""), html, ...spellings.reverse(), ...plus].join("|")})`;
  });
  if (secret.length >= DISTINCT_LENGTH) return pattern;
  // An escape such as %3D or \n ends in a letter, but is no part of a word.
  return String.raw`(?<=^|[^a-zA-Z\d]|%[\da-fA-F]{2}|\\[nrt])${pattern}(?![a-zA-Z\d])`;
}

/** Something thrown or logged, as text that is safe to show to a model or to write to a log. */
export function describeError(thrown: unknown): string {
  return maskSecrets(describe(thrown));
}

function describe(thrown: unknown): string {
  if (typeof thrown === "string") return thrown;
  if (!(thrown instanceof Error)) return toJson(thrown ?? null);
  const message = thrown.message || thrown.name;
  // Without its cause, all that fetch says of any failure is "fetch failed".
  const cause = thrown.cause instanceof Error ? thrown.cause.message : "";
  return message.includes(cause) ? message : `${message}: ${cause}`;
}
