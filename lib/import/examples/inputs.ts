import { decode } from "../../schema/from-json-schema/references.ts";
import { spellingsOf } from "../../schema/from-json-schema/shapes.ts";
import { uniqueNames } from "../../unique.ts";
import type { AddNote, Input, Scheme } from "../api/description.ts";
import { keyScheme } from "../api/security.ts";
import { PLACEHOLDER, placeholderIn, type Example, type Pair } from "./example.ts";
import {
  isKeySegment,
  isKnownKey,
  isSecretName,
  isSecretVariable,
  looksRandom,
  type Secrets,
} from "./secrets.ts";

export type Found = { inputs: Input[]; schemes: Scheme[]; secrets: Secrets; note: AddNote };

// What a browser or client adds about itself, or about this one request.
const INCIDENTAL_HEADER =
  /^(sec-.*|accept-(encoding|language)|user-agent|referer|origin|priority|dnt|te|pragma|cache-control|upgrade-insecure-requests|if-(none-match|modified-since)|postman-token|x-(request|correlation)-id|trace(parent|state)|baggage|sentry-trace|content-type|accept)$/i;
// A shorter number may be a version.
const RECORD_ID = /^(\d{3,}|[\da-f]{24}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i;
const SELECTS_FORMAT = /^(api[-_]?version|format|alt|output)$/i;

export function isSecret({ name, value }: Pair, secrets: Secrets): boolean {
  const isFlag = /^(true|false)$/.test(value);
  const named = !isFlag && (isSecretName(name) || isSecretName(placeholderIn(value) ?? ""));
  if (!named && !isKnownKey(value) && !secrets.areIn(value)) return false;
  secrets.add(value);
  return true;
}

/** Named after its variable where it has one, so that two tokens stay two settings. */
export function bearerScheme(token: string): Scheme {
  return { type: "bearer", name: placeholderIn(token) ?? "bearer" };
}

export function readHeaders(headers: Pair[], { inputs, schemes, secrets }: Found): void {
  for (const header of headers) {
    const { name, value, description } = header;
    if (INCIDENTAL_HEADER.test(name)) continue;
    const [, word, rest = ""] = /^authorization$/i.test(name)
      ? (/^(bearer|basic)\b\s*(.*)/i.exec(value) ?? [])
      : [];
    const isPerCall = /^(idempotency-key|if-match)$/i.test(name);
    if (word) {
      secrets.add(rest);
      schemes.push(/bearer/i.test(word) ? bearerScheme(rest) : { type: "basic", name: "basic" });
    } else if (
      isSecret(header, secrets) ||
      secrets.findIn(value) ||
      (!isPerCall && (/[-_]key$/i.test(name) || looksRandom(value)))
    ) {
      secrets.add(value);
      schemes.push(keyScheme("header", name));
    } else if (isPerCall || placeholderIn(value)) {
      inputs.push({ in: "header", name, description, schema: { type: "string" } });
    } else {
      inputs.push({ in: "header", name, value });
    }
  }
}

export function readQuery(query: Pair[], { inputs, schemes, secrets, note }: Found): void {
  for (const [pair, repeats] of distinct(query)) {
    const { name, value } = pair;
    const isPlain = value && value.length <= 60 && !looksRandom(value) && !placeholderIn(value);
    if (!value && looksRandom(name))
      note("Its URL has a query value with no name, which is not sent.");
    else if (isSecret(pair, secrets) || secrets.findIn(value))
      schemes.push(keyScheme("query", name));
    else if (isPlain && SELECTS_FORMAT.test(name)) inputs.push({ in: "query", name, value });
    else {
      // The value is all the documentation that the parameter has.
      const description = pair.description || (isPlain ? `For example ${value}` : "");
      inputs.push({ in: "query", name, description, ...typedText(pair, repeats) });
    }
  }
}

/** The first pair of each name, and all that have that name. */
export function distinct<Item extends Pair>(pairs: Item[]): [Item, Item[]][] {
  const byName = new Map<string, [Item, Item[]]>();
  for (const pair of pairs.filter(({ name }) => name)) {
    const entry = byName.get(pair.name) ?? [pair, []];
    byName.set(pair.name, entry);
    entry[1].push(pair);
  }
  return [...byName.values()];
}

export function typedText(
  { name, value }: Pair,
  repeats: Pair[],
): Pick<Input, "schema" | "sample"> {
  const isLabel = /(^q|query|search|id|code|zip|name|phone)$/i.test(name);
  const isNumber = !isLabel && /^-?(0|[1-9]\d{0,9})(\.\d+)?$/.test(value);
  const type = /^(true|false)$/.test(value) ? "boolean" : isNumber ? "number" : "string";
  const sent = repeats
    .filter(({ isOff }) => !isOff)
    .map((pair) => (type === "string" ? pair.value : (spellingsOf(pair.value).at(-1) ?? null)));
  if (repeats.length === 1 && !name.endsWith("[]")) return { schema: { type }, sample: sent[0] };
  return { schema: { type: "array", items: { type } }, sample: sent.length > 0 ? sent : undefined };
}

/** The path with {name} for each placeholder and secret in it. */
export function readPath({ path, pathDescriptions }: Example, { inputs, secrets }: Found): string {
  const uniqueName = uniqueNames("_");
  let isBlank = false;
  const segments = path.split("/").map((stated, index, all) => {
    const segment = stated.replace(/%7B|%7D|%3C|%3E/gi, decode);
    if (isKeySegment(segment, secrets)) {
      const name = all.slice(index + 1).some(looksRandom) ? `key_${index}` : "key";
      secrets.add(segment);
      inputs.push({ in: "path", name, secret: `path ${name}` });
      return `{${name}}`;
    }
    const owner = singularOf(all[index - 1] ?? "");
    if (owner && RECORD_ID.test(segment)) {
      const name = uniqueName(`${owner}_id`);
      const description = looksRandom(segment) ? undefined : `For example ${segment}`;
      inputs.push({ in: "path", name, description, schema: { type: "string" } });
      return `{${name}}`;
    }
    // Docs write /repos/OWNER/REPO. Elsewhere capitals may be meant as they are, as in /REST/orders.
    isBlank =
      /^[A-Z]{2,}(_[A-Z]+)*$/.test(segment) && (isBlank || !!owner || segment.includes("_"));
    const templated = (isBlank ? `{${segment.toLowerCase()}}` : segment)
      .replace(/^\$([a-z]+(?:_[a-z]+)+)$/, "{$1}")
      .replace(PLACEHOLDER, "{$1}")
      .replace(/^:([A-Za-z_][\w-]*)|^<([\w-]+)>/, "{$1$2}");
    for (const [, name = ""] of templated.matchAll(/\{([^{}]+)\}/g)) {
      const description = pathDescriptions?.get(name);
      const secret = isSecretVariable(name) ? name : undefined;
      inputs.push({ in: "path", name, description, secret, schema: { type: "string" } });
    }
    return templated;
  });
  return segments.join("/");
}

function singularOf(word: string): string | undefined {
  if (!/^[a-z_-]+s$/.test(word)) return undefined;
  return word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<![us])s$/, "");
}
