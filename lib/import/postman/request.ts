import { asList, asObject, asText } from "../../schema/json.ts";
import type { Json, JsonObject } from "../../schema/types.ts";
import {
  PLACEHOLDER,
  splitUrl,
  type Example,
  type ExampleBody,
  type FormField,
  type SplitUrl,
} from "../examples/example.ts";
import { looksRandom, type Secrets } from "../examples/secrets.ts";
import { schemesOf } from "./auth.ts";
import { substitute, type Variables } from "./variables.ts";

/** What a request inherits from the collection and its folders. */
export type Inherited = {
  tags: string[];
  auth: JsonObject;
  variables: Variables;
  hasScript: boolean;
};

const rawTypes = new Map([
  ["json", "application/json"],
  ["xml", "application/xml"],
  ["html", "text/html"],
  ["javascript", "application/javascript"],
  ["text", "text/plain"],
]);

export const descriptionOf = (value: Json | undefined): string =>
  asText(value) || asText(asObject(value).content);

export function exampleOf(item: JsonObject, inherited: Inherited, secrets: Secrets): Example {
  const request = typeof item.request === "string" ? { url: item.request } : asObject(item.request);
  const fill = (text: string): string => substitute(text, inherited.variables);
  const notes = inherited.hasScript ? ["Its pre-request script is not run."] : [];
  const fieldsOf = (list: Json | undefined): FormField[] =>
    asList(list)
      .map(asObject)
      .map((field) => ({
        name: fill(asText(field.key)),
        value: fill(asText(field.value)),
        description: descriptionOf(field.description),
        isOff: field.disabled === true,
        isFile: field.type === "file",
        contentType: asText(field.contentType) || undefined,
      }));

  const url = asObject(request.url);
  const { userInfo, query, ...address } = addressOf(asText(request.url) || rawUrlOf(url), fill);
  const headers =
    typeof request.header === "string"
      ? request.header.split("\n").map((line) => ({
          key: line.replace(/:.*/s, ""),
          value: line.replace(/^[^:]*:/, "").trim(),
        }))
      : asList(request.header).filter((header) => asObject(header).disabled !== true);
  const auth = schemesOf(ownAuth(request, inherited.auth), {
    fill,
    secrets,
    note: (message) => void notes.push(message),
  });
  if (userInfo) secrets.add(userInfo.replace(/^[^:]*:/, ""));

  return {
    ...address,
    method: asText(request.method).trim().toUpperCase() || "GET",
    operationId: asText(item.name),
    summary: asText(item.name),
    description: descriptionOf(request.description ?? item.description),
    tags: inherited.tags,
    pathDescriptions: new Map(
      fieldsOf(url.variable).map(({ name, description }) => [name, description ?? ""]),
    ),
    query: Array.isArray(url.query)
      ? fieldsOf(url.query)
      : query.map(({ name, value }) => ({ name, value: fill(value) })),
    headers: fieldsOf(headers).filter(({ name }) => name),
    body: bodyOf(asObject(request.body), fieldsOf, fill),
    auth: userInfo && auth.length === 0 ? [{ type: "basic", name: "basic" }] : auth,
    notes,
  };
}

export function ownAuth(holder: JsonObject, inherited: JsonObject): JsonObject {
  const auth = asObject(holder.auth);
  return auth.type && auth.type !== "inherit" ? auth : inherited;
}

function rawUrlOf({ raw, protocol, host, port, path }: JsonObject): string {
  const segments = [path ?? []]
    .flat()
    .map((segment) => asText(segment) || asText(asObject(segment).value));
  const origin = [host ?? []].flat().map(asText).join(".") + (port ? `:${asText(port)}` : "");
  return (
    asText(raw) ||
    `${protocol ? `${asText(protocol)}://` : ""}${origin}/${segments.join("/").replace(/^\//, "")}`
  );
}

/** Variables are filled in the base URL. In the path they are what the caller chooses. */
function addressOf(raw: string, fill: (text: string) => string): SplitUrl {
  const [, start = "", rest = ""] = /^((?:[\w{}]+:\/\/)?[^/?#]*)(.*)$/s.exec(raw.trim()) ?? [];
  const base = splitUrl(fill(start));
  const tail = rest.replace(PLACEHOLDER, (placeholder, name: string) => {
    const value = fill(placeholder);
    return /version$/i.test(name) || value.endsWith("_secret}}") ? value : placeholder;
  });
  // A variable may hold a whole URL, or a path with a secret in it, and neither is a base URL.
  const isBase = tail.startsWith("/") && !looksRandom(base.path) && !base.path.includes("{{");
  if (!isBase) return splitUrl(fill(start) + tail);
  const route = splitUrl(`host${tail}`);
  return { ...route, server: base.server + base.path.replace(/\/$/, ""), userInfo: base.userInfo };
}

function bodyOf(
  body: JsonObject,
  fieldsOf: (list: Json | undefined) => FormField[],
  fill: (text: string) => string,
): ExampleBody | undefined {
  if (body.disabled === true) return undefined;
  switch (body.mode) {
    case "raw": {
      const type = rawTypes.get(asText(asObject(asObject(body.options).raw).language));
      return asText(body.raw).trim()
        ? { kind: "text", text: fill(asText(body.raw)), type }
        : undefined;
    }
    case "urlencoded":
    case "formdata": {
      const fields = fieldsOf(body[body.mode]);
      return fields.length > 0
        ? { kind: "form", fields, isMultipart: body.mode === "formdata" }
        : undefined;
    }
    case "graphql": {
      const { query, variables } = asObject(body.graphql);
      return {
        kind: "graphql",
        query: fill(asText(query)),
        variables: asText(variables) || JSON.stringify(variables ?? {}),
      };
    }
    default:
      return body.mode === "file" ? { kind: "file" } : undefined;
  }
}
