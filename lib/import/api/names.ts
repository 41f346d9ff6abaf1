import { snakeCase } from "change-case";
import { hashText } from "../../hash.ts";
import { isPortableKey } from "../../project/names.ts";
import { uniqueNames } from "../../unique.ts";
import type { Description, Operation } from "./description.ts";

const LONGEST_KEY = 64;

const titleNoise =
  /^(apis?|rest|restful|http|web|swagger|open_?api|platform|public|the|an?|for|of|with|and|docs?|documentation|reference|spec|specification|collection|v?\d.*)$/;
const hostNoise = /^(api.*|www|app|rest|localhost|co|com|\d+)$/;
const fillers = new Set(["a", "an", "the", "of", "for", "to", "and", "by", "with", "in", "on"]);

const ascii = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "");

export const wordsOf = (text: string): string[] =>
  snakeCase(ascii(text).replace(/([A-Z]{2,})s(?![a-z])/g, "$1S")).match(/[a-z0-9]+/g) ?? [];

/** "petstore-mcp-server" for "Swagger Petstore - OpenAPI 3.0", or else from the host. */
export function defaultServerName({ title, server }: Description): string {
  const named =
    ascii(title)
      .replace(/\(.*?\)/g, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const words = named.filter((word) => word.length > 1 && !titleNoise.test(word));
  const short = [words, words.slice(0, 2)]
    .map((list) => list.join("-"))
    .find((name) => name.length <= 14);
  const labels = URL.canParse(server) ? new URL(server).hostname.split(".").slice(0, -1) : [];
  const host = labels.findLast((label) => /^[a-z]/.test(label) && !hostNoise.test(label));
  const service = short || words[0] || host || "api";
  return `${service.slice(0, 16).replace(/-+$/, "")}-mcp-server`;
}

/** Names depend on all the operations, not on their order or on which are selected. */
export function toolNames(
  operations: ReadonlyMap<string, Operation>,
  prefix: string,
  longest: number,
): Map<string, string> {
  const wanted = [...operations].map(([id, operation]) => {
    const words = actionOf(operation);
    return { id, words, name: fitted(prefix, words, longest) };
  });
  const counts = new Map<string, number>();
  for (const { name } of wanted) counts.set(name, (counts.get(name) ?? 0) + 1);
  const unique = uniqueNames("");
  return new Map(
    wanted.map(({ id, words, name }) => [
      id,
      unique(
        counts.get(name) === 1
          ? name
          : `${fitted(prefix, words, longest - 6)}_${hashText(id).slice(0, 4)}`,
      ),
    ]),
  );
}

/** "/orders" for "/api/v2/orders". */
export const withoutVersion = (path: string): string =>
  path.replace(/^(\/(api|v\d[\d.]*))+(?=\/.)/, "");

function actionOf({ operationId, method, path }: Operation): string[] {
  const own = wordsOf(operationId);
  if (own.length > 0) return own;
  const route = withoutVersion(path).replace(/\{([^{}]*)\}/g, " by $1 ");
  return wordsOf(`${method.toLowerCase()} ${route}`);
}

function fitted(prefix: string, action: string[], longest: number): string {
  const parts = prefix.split("_");
  const initials = parts.length > 1 ? parts.map((part) => part[0]).join("") : prefix.slice(0, 3);
  const startsWithPrefix = action.join("_").startsWith(`${prefix}_`);
  let words = startsWithPrefix ? action.slice(parts.length) : action;
  const shortest = /^\d/.test(words[0] ?? "") ? prefix.slice(0, 1) : "";
  const nameWith = (start = ""): string => [start, ...words].filter(Boolean).join("_");
  for (const start of [prefix, parts[0], initials, shortest]) {
    if (nameWith(start).length <= longest) return nameWith(start);
  }

  // The verb comes first and what tells siblings apart comes last, so the middle goes.
  words = words.filter((word, index) => index === 0 || !fillers.has(word));
  if (words.length > longest) words.splice(longest / 2, words.length - longest);
  while (words.length > 2 && nameWith(shortest).length > longest) {
    words.splice(Math.max(1, Math.floor((words.length - 1) / 2)), 1);
  }
  // A long word that went may have made room for the prefix again.
  if (nameWith(prefix).length <= longest) return nameWith(prefix);
  return nameWith(shortest).slice(0, longest).replace(/_$/, "");
}

const symbolWords: Record<string, string> = { "<": "_lt", ">": "_gt", "<=": "_lte", ">=": "_gte" };

function safeKey(name: string): string {
  const spelled = ascii(name).replace(/[<>]=?$/, (symbol) => symbolWords[symbol] ?? "");
  const key = (spelled.match(/[A-Za-z0-9]+/g) ?? ["value"]).join("_").replace(/^\d/, "_$&");
  return key.slice(0, LONGEST_KEY - 4).replace(/_$/, "");
}

type Wanted = { name: string; in: string };

/** Input keys that every host takes. A name that is safe, and the first of its kind, stays. */
export function inputKeys(inputs: readonly Wanted[]): string[] {
  const taken = new Set<string>();
  const claim = (key: string): string | undefined =>
    taken.has(key) ? undefined : (taken.add(key), key);
  const kept = inputs.map(({ name }) => (isPortableKey(name) ? claim(name) : undefined));
  return inputs.map((input, index) => {
    let key = kept[index] ?? claim(safeKey(input.name));
    if (key) return key;
    const placed = safeKey(`${input.in} ${input.name}`);
    for (let count = 1; !key; count++) key = claim(count === 1 ? placed : `${placed}_${count}`);
    return key;
  });
}
