// How OpenAPI writes a value in a path, query, header, cookie or form.
import { isRecord, stringifyJson } from "../json.ts";
import { isJsonType } from "../media.ts";

const DELIMITERS = {
  simple: ",",
  label: ",",
  matrix: ",",
  form: ",",
  cookie: ",",
  deepObject: ",",
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

export type Style = {
  style?: keyof typeof DELIMITERS;
  explode?: boolean;
  /** Leaves characters such as "/" and ":" unencoded. */
  allowReserved?: boolean;
  /** Leaves only "/" unencoded, for a value that spans several segments of a path. */
  keepSlashes?: boolean;
  /** Sends the value as one piece of this type, such as JSON, and not in a style. */
  contentType?: string;
};

export class Styled {
  readonly value: unknown;
  readonly style: Style;

  constructor(value: unknown, style: Style) {
    this.value = value;
    this.style = style;
  }
}

/** Gives a value a style other than the usual one for its place. */
export function styled(value: unknown, style: Style): Styled {
  return new Styled(value, style);
}

/** Values by their names on the wire. One that is undefined is not sent. */
export type Values = Record<string, unknown>;
export type Parameter = Style & { name: string; value: unknown };
export type Pair = [name: string, value: string];
export type Encode = (text: string) => string;

export function parametersOf(values: Values = {}): Parameter[] {
  return Object.entries(values)
    .map(([name, given]) =>
      given instanceof Styled
        ? { ...given.style, name, value: given.value }
        : { name, value: given },
    )
    .filter(({ value }) => isGiven(value));
}

/** An input named "constructor" reads as a function when it is left out. */
export function isGiven(value: unknown): boolean {
  return value !== undefined && typeof value !== "function";
}

export function textOf(value: unknown, contentType = ""): string {
  if (isJsonType(contentType)) return stringifyJson(value);
  if (value === null) return "";
  if (value instanceof Date) return value.toISOString();
  return typeof value === "string" ? value : stringifyJson(value);
}

export const verbatim: Encode = (text) => text;

export const percentEncode: Encode = (text) =>
  encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD")).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** Even with allowReserved, a character that would end the value's place is encoded. */
const NOT_ALLOWED = {
  path: /%(?![\da-f]{2})|[^%\w.~:/@!$&'()*+,;=-]+/gi,
  query: /%(?![\da-f]{2})|[^%\w.~:/@!$'()*,;?-]+/gi,
};

export function encoderFor(style: Style, place: "path" | "query"): Encode {
  if (style.allowReserved) return (text) => text.replace(NOT_ALLOWED[place], percentEncode);
  return style.keepSlashes ? (text) => text.replace(/[^/]+/g, percentEncode) : percentEncode;
}

function entriesOf(value: object): [string, unknown][] {
  return Object.entries(value).filter(([, item]) => isGiven(item));
}

function itemsOf(value: unknown): unknown[] {
  if (isRecord(value)) return entriesOf(value).flat();
  return Array.isArray(value) ? value.filter(isGiven) : [value];
}

/** A list inside the list has commas, which is Swagger's default. OpenAPI 3 leaves that open. */
function joined({ value, style = "form" }: Parameter, encode: Encode): string {
  const delimiter = DELIMITERS[style];
  const write = (item: unknown): string => encode(textOf(item));
  return itemsOf(value)
    .map((item) => (Array.isArray(item) ? item.map(write).join(",") : write(item)))
    .join(delimiter === "," ? delimiter : encode(delimiter));
}

function bracketed(name: string, value: unknown): Pair[] {
  if (!isRecord(value) && !Array.isArray(value)) return [[name, textOf(value)]];
  return entriesOf(value).flatMap(([key, item]) => bracketed(`${name}[${key}]`, item));
}

/** A parameter as the names and values of a query, a form or cookies. */
export function pairsOf(parameter: Parameter, encode: Encode, encodeName = encode): Pair[] {
  const { name, value, contentType, style = "form" } = parameter;
  const { explode = style === "form" || style === "cookie" } = parameter;
  const pair = (key: string, item: unknown): Pair => [encodeName(key), encode(textOf(item))];

  if (contentType) return [pair(name, textOf(value, contentType))];
  if (style === "deepObject") return bracketed(name, value).map(([key, item]) => pair(key, item));
  if (!explode) return [[encodeName(name), joined(parameter, encode)]];
  if (isRecord(value)) return entriesOf(value).map(([key, item]) => pair(key, item));
  return itemsOf(value).map((item) => pair(name, item));
}

/** A parameter as part of a path, or as a header's value. */
export function expand(parameter: Parameter, encode: Encode): string {
  const { value, contentType, style = "simple", explode = false } = parameter;
  if (contentType) return encode(textOf(value, contentType));

  const pairs = pairsOf({ ...parameter, style, explode }, encode);
  if (style === "matrix") {
    return pairs.map(([name, text]) => (text ? `;${name}=${text}` : `;${name}`)).join("");
  }
  const items = pairs.map((pair) => (explode && isRecord(value) ? pair.join("=") : pair[1]));
  return style === "label" ? `.${items.join(".")}` : items.join(",");
}

export function queryString(parameters: Parameter[]): string {
  return parameters
    .flatMap((parameter) => pairsOf(parameter, encoderFor(parameter, "query"), percentEncode))
    .map((pair) => pair.join("="))
    .join("&");
}

/** One value as the whole query string, followed by any named values. */
export function wholeQuery(value: unknown, contentType: string, named?: Values): string {
  const encode = /urlencoded/i.test(contentType) ? verbatim : percentEncode;
  let whole = "";
  if (isRecord(value) && !isJsonType(contentType)) whole = queryString(parametersOf(value));
  else if (isGiven(value)) whole = encode(textOf(value, contentType));
  return [whole, queryString(parametersOf(named))].filter(Boolean).join("&");
}
