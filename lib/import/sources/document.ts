import yaml from "js-yaml";
import { limits } from "../../limits.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import { parseJson, withoutByteOrderMark } from "../../project/load/parse-json.ts";
import { fail, ok, type Result } from "../../result.ts";
import type { Json } from "../../schema/types.ts";
import { numeralType, settleNumerals } from "./yaml-numbers.ts";

const TOO_DEEP = `The file is over the nesting limit of ${limits.nesting} levels.`;

// The library's typings leave out its tags.
const { types } = yaml as unknown as {
  types: Record<"null" | "bool" | "int" | "float" | "merge", yaml.Type>;
};

const yamlOptions = {
  // Without timestamps, so that a version such as 2024-01-01 stays text.
  schema: yaml.FAILSAFE_SCHEMA.extend({
    implicit: [numeralType, types.null, types.bool, types.int, types.float, types.merge],
  }),
  // The last of a repeated key wins, as in JSON.
  json: true,
  maxDepth: limits.nesting * 2,
  maxTotalMergeKeys: 1_000_000,
};

const LONG_CHOICE = /"(?:enum|const|default)"\s*:\s*(?:\[(?:[^[\]]*[\s,])?)?-?\d{16}/;

/**
 * JSON or YAML as a value that is safe to walk: within the limits, with aliases expanded.
 * A sample holds no schema, so its "enum" or "default" is a key like any other.
 */
export function parseDocument(fileText: string, isSample = false): Result<Json> {
  if (fileText.length > limits.fileBytes) return fail(FILE_TOO_LARGE);
  const text = withoutFence(withoutByteOrderMark(fileText));
  if (!/^\s*([{[]|\/[/*]|$)/.test(text)) return parseYaml(text, isSample);
  const json = parseJson(text);
  // JSON is YAML too, and only that parser shows a number's digits.
  if (json.ok && LONG_CHOICE.test(text)) return parseYaml(text, isSample);
  if (json.ok) return withinLimits(json.value as Json);
  // Only YAML leaves its first key unquoted. For the rest, JSON's message is the one that helps.
  return /^\s*\{\s*[\w']/.test(text) ? parseYaml(text, isSample) : json;
}

/** Text pasted from a chat or a README. The fence's line stays, so that positions hold. */
export function withoutFence(text: string): string {
  const isFenced = /^\s*```.*\r?\n/.test(text) && text.trimEnd().endsWith("```");
  return isFenced ? text.trimEnd().slice(0, -3).replace(/```.*/, "") : text;
}

function parseYaml(text: string, isSample: boolean): Result<Json> {
  try {
    const documents = yaml.loadAll(text, null, yamlOptions).filter((document) => document !== null);
    if (documents.length > 1) return fail("The file holds several YAML documents. Keep one.");
    const root = (documents[0] ?? null) as Json;
    return withinLimits(settleNumerals(root, isSample) as Json, new Map());
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    if (error.reason.includes("maxDepth")) return fail(TOO_DEEP);
    const { line, column } = error.mark;
    return fail(`Not valid YAML at line ${line + 1}, column ${column + 1}: ${error.reason}.`);
  }
}

type Extent = { bytes: number; levels: number };

/** Aliases share one object, so with `shared` each is measured once, however often it is used. */
function withinLimits(document: Json, shared?: Map<object, Extent>): Result<Json> {
  let isTooDeep = false;

  function measure(value: object, depth: number): Extent {
    const known = shared?.get(value);
    if (depth + (known?.levels ?? 1) > limits.nesting) isTooDeep = true;
    const extent = known ?? { bytes: 2, levels: 1 };
    if (known || isTooDeep) return extent;
    for (const key in value) {
      const item = (value as Record<string, Json>)[key];
      const inner = typeof item === "object" && item ? measure(item, depth + 1) : undefined;
      extent.bytes += inner?.bytes ?? (typeof item === "string" ? item.length : 1);
      if (!Array.isArray(value)) extent.bytes += key.length;
      if (inner) extent.levels = Math.max(extent.levels, inner.levels + 1);
    }
    shared?.set(value, extent);
    return extent;
  }

  const bytes = typeof document === "object" && document ? measure(document, 0).bytes : 0;
  if (isTooDeep) return fail(TOO_DEEP);
  if (bytes <= limits.fileBytes) return ok(document);
  return fail(
    `The file's YAML aliases expand past the size limit of ${limits.fileBytes / 2 ** 20} MB.`,
  );
}
