// A cURL command and a Postman request are both one example of a request.
import type { Operation, Scheme } from "../api/description.ts";

/** One that is off is still a field that the API takes, and this request does not send it. */
export type Pair = { name: string; value: string; description?: string; isOff?: boolean };

export type FormField = Pair & { isFile?: boolean; contentType?: string };

export type ExampleBody =
  | { kind: "text"; text: string; type?: string }
  | { kind: "form"; fields: FormField[]; isMultipart: boolean }
  | { kind: "graphql"; query: string; variables: string }
  | { kind: "file" };

/** In any text, {{name}} stands for a value that the example does not give. */
export type Example = Omit<Operation, "path" | "details" | "deprecated"> & {
  /** The origin, with any base path. */
  server: string;
  path: string;
  pathDescriptions?: Map<string, string>;
  query: Pair[];
  headers: Pair[];
  body?: ExampleBody;
  auth: Scheme[];
  /** What the source says and the import cannot keep. */
  notes: string[];
};

export const PLACEHOLDER = /\{\{\s*([^{}]+?)\s*\}\}/g;

export const placeholderIn = (text: string): string | undefined =>
  Array.from(text.matchAll(PLACEHOLDER))[0]?.[1];

export const pairsOf = (query: string): Pair[] =>
  Array.from(new URLSearchParams(query), ([name, value]) => ({ name, value }));

export type SplitUrl = Pick<Example, "server" | "path" | "query"> & { userInfo?: string };

/** A password may hold a "?" or "#" that nobody encoded, and a query may hold an "@". */
export const USER_INFO = /(?<=^(?:\w+:)?\/\/)(?:[^/?#:]*:[^/=]*|[^/?#]*)@/;

export const hostOf = (url: string): string =>
  url
    .trim()
    .replace(USER_INFO, "")
    .replace(/^(\w+:)?\/\/|[/?#].*/gs, "");

/** Takes a URL apart without `URL`, which would refuse or encode its placeholders. */
export function splitUrl(url: string): SplitUrl {
  const login = USER_INFO.exec(url.trim())?.[0].slice(0, -1);
  const [, scheme, userInfo = login, host = "", path = "", query = ""] =
    /^(?:([\w{}]+):\/\/)?(?:([^/?#]*)@)?([^/?#]*)([^?#]*)\??([^#]*)/s.exec(
      url.trim().replace(USER_INFO, ""),
    ) ?? [];
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:\d+)?$/i.test(host);
  // With no scheme cURL sends plain HTTP, which would expose a credential on the way.
  const start = scheme ?? (host.startsWith("{{") || !host ? "" : isLocal ? "http" : "https");
  const server = (start ? `${start}://${host}` : host).replace(PLACEHOLDER, "{$1}");
  return { server, path: path || "/", query: pairsOf(query), userInfo };
}
