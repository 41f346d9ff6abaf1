import { fail, ok, type Result } from "../../result.ts";
import { isSendableMethod, type Description, type Scheme } from "../api/description.ts";
import { describeExamples } from "../examples/describe.ts";
import {
  pairsOf,
  splitUrl,
  type Example,
  type ExampleBody,
  type FormField,
  type Pair,
} from "../examples/example.ts";
import { bearerScheme } from "../examples/inputs.ts";
import { Secrets } from "../examples/secrets.ts";
import { commandsIn, READS_FILES, type Option } from "./options.ts";
import { wordsOfCommands } from "./words.ts";

const START =
  /^\s*(?:(?:#|```|export |set |\w+=).*\r?\n\s*)*(?:[$>%] |PS [^>\n]*> )?curl(?:\.exe)?\s/i;
const SHELL_VARIABLE = /\$\{(\w+)\}|\$(?:env:)?([A-Z][A-Z\d_]+)\b|%([A-Z][A-Z_]{2}[A-Z\d_]*)%/g;

const unsupported = new Map([
  ["insecure", "--insecure is not kept: the server always checks certificates."],
  ["cert", "Its client certificate is not kept."],
  ["config", "Its config file is not read."],
  ["unix-socket", "Its Unix socket is not kept: requests go to the base URL."],
  ...["digest", "ntlm", "negotiate", "aws-sigv4"].map(
    (name) =>
      [name, `--${name} is not supported, so basic authentication stands in for it.`] as const,
  ),
]);

export const isCurl = (text: string): boolean => START.test(text.slice(0, 4000));

export function readCurl(text: string): Result<Description> {
  let words: string[];
  try {
    words = wordsOfCommands(text.trim());
  } catch {
    return fail("The cURL command has a quote that is never closed. Copy the whole command.");
  }
  const secrets = new Secrets();
  const examples: Example[] = [];
  for (const options of commandsIn(
    words.map((word) => word.replace(SHELL_VARIABLE, "{{$1$2$3}}")),
  )) {
    const example = exampleOf(options, secrets);
    if (!example.ok) return example;
    examples.push(example.value);
  }
  const about = {
    kind: "curl",
    label: "cURL",
    title: "",
    description: "",
    notes: [],
  } satisfies Partial<Description>;
  return ok(describeExamples(about, examples, secrets));
}

function exampleOf(options: Option[], secrets: Secrets): Result<Example> {
  const all = (wanted: string): string[] =>
    options.filter(({ name }) => name === wanted).map(({ value }) => value);
  const has = (name: string): boolean => all(name).length > 0;
  const url =
    all("url").find((word) => word.includes("://")) ??
    all("url").find((word) => /[.:]|^localhost|^\{\{/.test(word));
  if (url === undefined) return fail("The cURL command has no URL.");
  if (/^(?!https?:)\w+:\/\//i.test(url))
    return fail("The cURL command's URL must start with http:// or https://.");
  const { userInfo, query, ...address } = splitUrl(url);

  const headers = all("header").flatMap(headerOf);
  headers.push(
    ...all("cookie")
      .slice(0, 1)
      .map((value) => ({ name: "Cookie", value })),
  );
  const logins = [...all("user"), ...(userInfo ? [userInfo] : [])];
  const tokens = all("oauth2-bearer");
  // A login with no password is a key. Otherwise the name alone may be anywhere, the path included.
  [...logins.map((login) => login.replace(/^[^:]*:(?=.)/, "")), ...tokens].forEach((value) =>
    secrets.add(value),
  );
  const auth: Scheme[] =
    logins.length > 0 ? [{ type: "basic", name: "basic" }] : tokens.map(bearerScheme);

  const data = options.filter(({ name }) => /^(data|json)/.test(name));
  query.push(...all("url-query").flatMap((value) => pairsOf(urlEncoded(value))));
  if (has("get")) query.push(...pairsOf(joined(data)));
  const body = has("get") ? undefined : bodyOf(options, data);
  if (has("json")) headers.unshift({ name: "Content-Type", value: "application/json" });

  const implied = has("head") ? "HEAD" : has("upload-file") ? "PUT" : body ? "POST" : "GET";
  const method = (all("request").at(-1) ?? implied).toUpperCase();
  if (!isSendableMethod(method))
    return fail("The cURL command's -X names no method that Node can send.");
  const notes = options.flatMap(({ name }) => unsupported.get(name) ?? []);
  const isEmpty = body?.kind === "text" && !body.text;
  return ok({
    ...address,
    method,
    operationId: "",
    summary: "",
    description: "",
    tags: [],
    query,
    headers,
    body: isEmpty ? undefined : body,
    auth,
    notes,
  });
}

function headerOf(line: string): Pair[] {
  // To cURL, "Name:" removes a header and "Name;" sends it empty.
  const [, name, value = ""] = /^\s*([^:;\s]+)\s*(?::\s*(\S.*)|;)$/s.exec(line) ?? [];
  return name ? [{ name, value: value.trim() }] : [];
}

function bodyOf(options: Option[], data: Option[]): ExampleBody | undefined {
  const fields = options.filter(({ name }) => /^form(-string)?$/.test(name)).map(fieldOf);
  if (fields.length > 0) return { kind: "form", fields, isMultipart: true };
  const readsFile = ({ name, value }: Option): boolean =>
    name === "upload-file" || (READS_FILES.test(name) && value.startsWith("@"));
  if (options.some(readsFile)) return { kind: "file" };
  return data.length > 0 ? { kind: "text", text: joined(data) } : undefined;
}

function fieldOf(option: Option): FormField {
  const [, name = "", value = ""] = /^([^=]*)=?(.*)$/s.exec(option.value) ?? [];
  if (option.name === "form-string") return { name, value };
  const contentType = /;\s*type=([^;]+)/.exec(value)?.[1];
  const content = value.replace(/;\s*type=.*/s, "").replace(/^"(.*)"$/s, "$1");
  return { name, value: content, isFile: value.startsWith("@"), contentType };
}

const joined = (data: Option[]): string =>
  data.map(({ name, value }) => (name === "data-urlencode" ? urlEncoded(value) : value)).join("&");

function urlEncoded(text: string): string {
  const [, name = "", value = ""] = /^([^=@]*)[=@]?(.*)$/s.exec(text) ?? [];
  return new URLSearchParams([[name, value]]).toString();
}
