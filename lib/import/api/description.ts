// What every source of HTTP operations is read into. One builder makes a project from it.
import type { Wording } from "../../project/effects.ts";
import type { Api, Parameter } from "../../project/types.ts";
import type { Dialect } from "../../schema/from-json-schema/node.ts";
import type { References } from "../../schema/from-json-schema/references.ts";
import type { Json } from "../../schema/types.ts";
import type { ImportSummary, Note } from "../types.ts";

export type Description = Pick<ImportSummary, "kind" | "label" | "title"> & {
  description: string;
  /** The base URL as stated, which may be relative or empty. */
  server: string;
  operations: Operation[];
  failure?: Api["failure"];
  /** In SDL. */
  graphqlSchema?: string;
  references: References;
  dialect: Dialect;
  notes: Note[];
};

export type Operation = {
  /** Left out, its method and path. */
  id?: string;
  method: string;
  path: string;
  operationId: string;
  /** What release 0.1 named its tool after, where that was something else. */
  formerId?: string;
  summary: string;
  description: string;
  tags: string[];
  /** What the description says about its first tag. */
  aboutTag?: string;
  deprecated: boolean;
  /** Whether it is selected at first. Left out, unless it deletes or is deprecated. */
  selected?: boolean;
  /** What makes it a GraphQL tool. `comment` is its author's own description. */
  graphql?: { text: () => string; comment?: string };
  /** Read only for the operations that are selected. */
  details(note: AddNote): Details;
};

export type AddNote = (message: string) => void;

export type Details = {
  /** Its own base URL. */
  server?: string;
  inputs: Input[];
  body?: Body;
  /** Alternatives, each the schemes that are sent together. */
  security: Scheme[][];
  /** Every scheme of the description, to recognise one that is listed as a parameter. */
  knownSchemes?: Scheme[];
  accept?: string;
  /** Whether every successful reply is JSON. */
  expectsJson?: boolean;
  /** The JSON Schema of a successful reply. */
  reply?: Json;
  /** Read only for an operation that reads. */
  replyFields?: () => ReplyField[];
  hasLinkHeader?: boolean;
};

/** `path` is dotted, and `about` is what the description says of the field. */
export type ReplyField = { path: string; type: string; about(): string };

export type Serialisation = Pick<Parameter, "style" | "explode" | "allowReserved" | "contentType">;

export type Input = Serialisation &
  Pick<
    Parameter,
    "in" | "name" | "pointer" | "value" | "fileName" | "keepSlashes" | "idempotencyKey"
  > & {
    /** What to call its input, when the name on the wire would not do. */
    key?: string;
    schema?: Json;
    description?: string;
    required?: boolean;
    /** What to call the setting that holds its value, when that is a secret. */
    secret?: string;
    /** The value that an example request gave it. */
    sample?: Json;
  };

export type Body = {
  type: string;
  /** Left out when the body's fields are among the inputs. */
  schema?: Json;
  description?: string;
  required?: boolean;
  sample?: Json;
  encoding?: Map<string, Serialisation>;
};

export type Scheme = { name: string; description?: string } & (
  | { type: "apiKey"; in: "header" | "query" | "cookie"; key: string }
  | { type: "basic" }
  | { type: "bearer"; prefix?: string }
  | {
      type: "clientCredentials";
      tokenUrl: string;
      /** More fields for the token request, form-encoded, with {name} for what is not known. */
      tokenParameters?: string;
      scopes: string[];
      prefix?: string;
    }
  | {
      type: "authorizationCode";
      /** An address that the description does not give is empty. */
      urls: Record<"authorization" | "token" | "discovery" | "device" | "refresh", string>;
      authorizationParameters?: string;
      tokenParameters?: string;
      scopes: string[];
      prefix?: string;
      /** Whether client credentials of the same scheme have the plain names of settings. */
      isBesideClient?: boolean;
    }
);

export const NO_URLS = { authorization: "", token: "", discovery: "", device: "", refresh: "" };

/** The scheme with each address of its own changed. */
export function withUrls(scheme: Scheme, change: (url: string) => string): Scheme {
  if (scheme.type === "clientCredentials") return { ...scheme, tokenUrl: change(scheme.tokenUrl) };
  if (scheme.type !== "authorizationCode") return scheme;
  const urls = Object.entries(scheme.urls).map(([name, url]) => [name, url && change(url)]);
  return { ...scheme, urls: Object.fromEntries(urls) as typeof scheme.urls };
}

export const isSendableMethod = (method: string): boolean =>
  /^(?!(TRACE|TRACK|CONNECT)$)[A-Z][A-Z_-]*$/.test(method);

export function wordingOf({ operationId, summary, description, path }: Operation): Wording {
  const [sentence] = /^.{0,200}?(?=\.\s|$)/m.exec((summary || description).trim()) ?? [];
  return { name: operationId, summary: sentence, path };
}
