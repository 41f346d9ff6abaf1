import type { Body } from "./bodies.ts";
import { HeaderList } from "../send/header-list.ts";
import { encoderFor, expand, pairsOf, parametersOf, percentEncode } from "./styles.ts";
import { queryString, verbatim, type Values } from "./styles.ts";

/** Alternatives, each the names of credentials that are sent together. */
export type Security<Name extends string> = Name[][];

export type ApiRequest<Name extends string = string> = {
  /** The setting that holds this request's own base URL. */
  baseUrl?: string;
  /** GET when left out. */
  method?: string;
  /** Follows the base URL, with {name} for each of `params`. Or a whole URL on the same origin. */
  path: string;
  params?: Values;
  /** Values by name, or a query string that is already encoded. */
  query?: Values | string;
  headers?: Values;
  cookies?: Values;
  /** Made with `json`, `form`, `text`, `bytes` or `multipart`. */
  body?: Body;
  /** Dotted paths of the reply's fields to keep, such as "items.id". */
  keep?: string[];
  /** The API promises JSON, so a web page in its place is a failure. */
  expectsJson?: boolean;
  /** Whether to repeat it when its outcome is unknown. Left out, only a method that reads is. */
  idempotent?: boolean;
  /** The most times to send it again, where that is allowed. */
  retries?: number;
  /** It changes nothing, whatever its method. */
  readOnly?: boolean;
  /** What an error calls it. Left out, its method and path. */
  label?: string;
  /** For the whole request, retries included. Left out, API_TIMEOUT_SECONDS or 30. */
  timeoutSeconds?: number;
  /** Replaces the API's own requirement. */
  security?: Security<Name>;
};

/** A request as it goes on the wire, before it has credentials. */
export type Outgoing = { method: string; url: URL; headers: Headers; body?: Body["content"] };

/** PUT and DELETE promise to be safe to repeat too, but APIs create payments with PUT. */
export const READING_METHODS = ["GET", "HEAD", "OPTIONS", "QUERY"];
/** These ask for a tunnel, or for the request back with its credentials. */
export const UNSENDABLE_METHODS = ["CONNECT", "TRACE", "TRACK"];
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export function buildRequest(request: ApiRequest, baseUrl: URL, userAgent: string): Outgoing {
  const method = (request.method ?? "GET").toUpperCase();
  if (UNSENDABLE_METHODS.includes(method) || !TOKEN.test(method))
    throw new Error(`A request cannot have the method "${method}".`);
  if (request.body && (method === "GET" || method === "HEAD")) {
    throw new Error(`A ${method} request cannot have a body.`);
  }
  const headers = new HeaderList([
    ["accept", "application/json, */*;q=0.8"],
    ["user-agent", userAgent],
  ]);
  if (request.body) setHeader(headers, "content-type", request.body.type);
  for (const header of parametersOf(request.headers)) {
    setHeader(headers, header.name, expand(header, verbatim));
  }
  // A multipart body cannot be read without the boundary that its own type names.
  if (request.body?.content instanceof Blob) headers.set("content-type", request.body.type);
  for (const cookie of parametersOf(request.cookies)) {
    const encode = cookie.style === "cookie" ? verbatim : percentEncode;
    for (const [name, value] of pairsOf(cookie, encode)) addCookie(headers, name, value);
  }
  return { method, url: urlOf(request, baseUrl), headers, body: request.body?.content };
}

export function setHeader(headers: Headers, name: string, value: string): void {
  if (!TOKEN.test(name)) throw new Error(`"${name}" cannot be the name of a header.`);
  // Node would refuse it too, but with a message that may show the value.
  if (/(?!\t)\p{Cc}/u.test(value)) {
    throw new Error(`The header "${name}" cannot hold a line break or other control character.`);
  }
  // A header takes one character for each byte.
  const bytes = value.replace(/\P{ASCII}+/gu, (text) =>
    String.fromCharCode(...new TextEncoder().encode(text)),
  );
  headers.set(name, bytes.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, ""));
}

export function addCookie(headers: Headers, name: string, value: string): void {
  if (`${name}${value}`.includes(";")) throw new Error(`The cookie "${name}" cannot hold a ";".`);
  const earlier = headers.get("cookie");
  setHeader(headers, "cookie", `${name}=${value}`);
  if (earlier) headers.set("cookie", `${earlier}; ${headers.get("cookie")}`);
}

export function addQuery(url: URL, query: string): void {
  if (query) url.search = url.search ? `${url.search.slice(1)}&${query}` : query;
}

function urlOf({ path, params, query }: ApiRequest, baseUrl: URL): URL {
  const isWhole = /^https?:\/\//i.test(path);
  const url = new URL(isWhole ? path : baseUrl);
  if (url.origin !== baseUrl.origin) {
    throw new Error(`${url.origin} is not this API's origin, so no request was sent to it.`);
  }
  if (!isWhole) {
    // Descriptions add "?fixed=query" or "#label" to tell apart operations that share a path.
    const [, route = "", fixedQuery = ""] = /^([^?#]*)\??([^#]*)/.exec(path) ?? [];
    const segments = route.replace(/^\//, "").split(/\/(?![^{}]*\})/);
    const filled = segments
      .map((segment) => fillSegment(segment, params))
      // A value that starts the path may bring the slash with it, as Azure's scopes do.
      .map((segment, index) => (index === 0 ? segment.replace(/^\/(?=.)/, "") : segment))
      .join("/");
    if (route) url.pathname = `${url.pathname.replace(/\/+$/, "")}/${filled}`;
    addQuery(url, fill(fixedQuery, params, "query"));
  }
  addQuery(url, typeof query === "string" ? query : queryString(parametersOf(query)));
  url.hash = "";
  return url;
}

function fill(template: string, params: Values | undefined, place: "path" | "query"): string {
  return template.replace(/\{([^{}]+)\}/g, (_, name: string, at: number) => {
    const parameter = parametersOf(params).find((candidate) => candidate.name === name);
    if (!parameter) throw new Error(`The path needs a value for "${name}".`);
    const text = expand(parameter, encoderFor(parameter, place));
    // In an OData literal, as in users(name='{name}'), a single quote would end the value.
    const isQuoted =
      template.slice(0, at).split("'").length % 2 === 0 && template.includes("'", at);
    return isQuoted ? text.replace(/'|%27/g, "''") : text;
  });
}

function fillSegment(template: string, params: Values | undefined): string {
  if (!template.includes("{")) return template;
  const segment = fill(template, params, "path");
  // Some servers decode a slash before they resolve the dots, so an encoded one counts too.
  const dots = segment.replace(/%2e/gi, ".");
  if (/^$|(^|\/)\.(\/|$)|(^|\/|%2f|%5c)\.\.(\/|%2f|%5c|$)/i.test(dots)) {
    throw new Error(
      `${template} in the path cannot be empty, "." or "..": the request would go to another address.`,
    );
  }
  return segment;
}

/** The message never shows the text, which may hold a password. */
export function parseHttpUrl(text: string, setting: string, base?: URL): URL {
  const url = httpUrl(text, base);
  if (url) return url;
  throw new Error(
    `The setting ${setting} must be an address that starts with https:// or http://, ` +
      "with no user name or password in it.",
  );
}

export function httpUrl(text: string, base?: URL): URL | undefined {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}
