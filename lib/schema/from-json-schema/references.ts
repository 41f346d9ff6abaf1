import { fail, ok, type Result } from "../../result.ts";
import { isObject } from "../json.ts";
import { keysOfPointer } from "../pointer.ts";
import type { Json, JsonObject } from "../types.ts";

/** Reads another file of the same description, by a path in the form of the entry's own. */
export type LoadDocument = (path: string) => Result<Json>;

export type Target = { value: Json; name: string };

export type References = {
  /** What the `$ref`, `$dynamicRef` or `$recursiveRef` of an object points to. */
  targetOf(holder: JsonObject, keyword?: string): Result<Target>;
};

export const referenceKeywords = ["$ref", "$dynamicRef", "$recursiveRef"];

// URLs do the path arithmetic. A path that climbs out of the files no longer starts with this.
const FILES = "file:///files/";
const dataKeywords = new Set(["enum", "const", "example", "examples", "default"]);

type Scope = { file: string; base: string; recursiveAnchor?: JsonObject };

export function indexReferences(root: Json, path = "schema", load?: LoadDocument): References {
  const resources = new Map<string, Result<Json>>();
  const anchors = new Map<string, JsonObject>();
  const dynamicAnchors = new Map<string, JsonObject>();
  const scopes = new Map<JsonObject, Scope>();
  const targets = new Map<string, Result<Target>>();

  function declare(value: JsonObject, outer: Scope): Scope {
    let scope = outer;
    const url = typeof value.$id === "string" && urlOf(value.$id, scope.base);
    if (url) {
      if (url.hash) anchors.set(url.href, value);
      scope = { ...scope, base: withoutFragment(url) };
      if (!resources.has(scope.base)) resources.set(scope.base, ok(value));
    }
    for (const anchor of [value.$anchor, value.$dynamicAnchor]) {
      if (typeof anchor === "string") anchors.set(`${scope.base}#${anchor}`, value);
    }
    if (typeof value.$dynamicAnchor === "string") {
      dynamicAnchors.set(`${scope.base}#${value.$dynamicAnchor}`, value);
    }
    return value.$recursiveAnchor === true ? { ...scope, recursiveAnchor: value } : scope;
  }

  function index(value: Json | undefined, outer: Scope, isData: boolean, isNames = false): void {
    if (typeof value !== "object" || value === null) return;
    if (Array.isArray(value)) {
      for (const item of value) index(item, outer, isData);
      return;
    }
    const scope = isData ? outer : declare(value, outer);
    for (const key in value) {
      if (key[0] === "$" && referenceKeywords.includes(key)) scopes.set(value, scope);
      // The values of a discriminator's mapping are references too.
      if (key === "propertyName" && isObject(value.mapping)) scopes.set(value.mapping, scope);
      const holdsData = isData || (!isNames && dataKeywords.has(key));
      index(value[key], scope, holdsData, !isNames && key === "properties");
    }
  }

  function add(file: string, document: Result<Json>): Result<Json> {
    resources.set(file, document);
    if (document.ok) index(document.value, { file, base: file }, false);
    return document;
  }

  function documentAt(uri: string): Result<Json> {
    const known = resources.get(uri);
    if (known) return known;
    if (!uri.startsWith("file:")) return fail("it is a URL, and nothing is fetched");
    if (!load || !uri.startsWith(FILES)) return fail("it is outside the imported files");
    return add(uri, load(decode(uri.slice(FILES.length))));
  }

  function find(reference: string, { base, file }: Scope): Result<Target> {
    // Descriptions give a schema an $id, and go on pointing at the file's own components.
    const found = findFrom(reference, base);
    const fromFile = found.ok || base === file ? found : findFrom(reference, file);
    return fromFile.ok ? fromFile : found;
  }

  function findFrom(reference: string, base: string): Result<Target> {
    const url = urlOf(reference, base);
    if (!url) return fail("it is not a valid reference");
    const uri = withoutFragment(url);
    const document = documentAt(uri);
    if (!document.ok) return document;
    const fragment = decode(url.hash.slice(1));
    const keys = keysOfPointer(fragment);
    const value =
      keys.length > 0 || !fragment ? keys.reduce(step, document.value) : anchors.get(url.href);
    if (value === undefined) return fail("nothing is there");
    const fileName = decode(uri.slice(uri.lastIndexOf("/") + 1)).replace(/\.\w+$/, "");
    return ok({ value, name: keys.at(-1) ?? (fragment || fileName) });
  }

  const entry = FILES + path.split("/").map(encodeURIComponent).join("/");
  add(entry, ok(root));
  const rootId = isObject(root) && typeof root.$id === "string" && urlOf(root.$id, entry);
  const rootBase = rootId ? withoutFragment(rootId) : entry;

  return {
    targetOf(holder, keyword = "$ref") {
      const reference = holder[keyword];
      if (typeof reference !== "string") return fail(`Its ${keyword} is not text.`);
      const scope = scopes.get(holder) ?? { file: entry, base: entry };
      if (keyword === "$recursiveRef" && scope.recursiveAnchor) {
        return ok({ value: scope.recursiveAnchor, name: "Nested" });
      }
      const key = `${scope.file} ${scope.base} ${reference}`;
      const found = targets.get(key) ?? find(reference, scope);
      targets.set(key, found);
      if (!found.ok) return fail(`The reference "${reference}" was not read: ${found.message}.`);

      // Validation always starts at the root, so a dynamic anchor there is the outermost one.
      const { value, name } = found.value;
      const isDynamic = keyword === "$dynamicRef" && reference.endsWith(`#${name}`);
      const outermost = isDynamic && isObject(value) && value.$dynamicAnchor === name;
      const replacement = outermost && dynamicAnchors.get(`${rootBase}#${name}`);
      return replacement ? ok({ value: replacement, name }) : found;
    },
  };
}

function step(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return value[Number(key)];
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

const urlOf = (reference: string, base: string): URL | undefined =>
  URL.canParse(reference, base) ? new URL(reference, base) : undefined;

const withoutFragment = (url: URL): string => url.href.replace(/#.*/s, "");

/** Percent-decodes, and leaves alone a "%" that starts no valid escape. */
export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
