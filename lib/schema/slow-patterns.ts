import { isSafe } from "redos-detector";
import { byText } from "../memo.ts";
import { linear, linearTest } from "../runtime/schema/linear.ts";
import { type JsonSchema, subschemasOf } from "../runtime/schema/subschemas.ts";
import { compilePattern } from "./pattern.ts";

/** `native` is quick on any text. `linear` is not, and RE2 can run it. `timed` gets a time limit. */
export type Engine = "native" | "linear" | "timed";

// In steps and not in seconds, so that every machine generates the same server.
const MOST_STEPS = 300;

const ONE = String.raw`(?:\\[^1-9k]|\[(?:\\.|[^\]\\])*\]|[^\\[(){|*+?])`;
const ROW = String.raw`(?:${ONE}(?:\{\d+\})?)*`;
const REPEAT = String.raw`(?:[*+?]|\{\d+,\d*\})`;
/**
 * Most patterns are single characters in a row, of which only the last repeats freely. A repeat
 * before `$` can fail, so it is plain only after `^`, where it is tried once.
 */
const PLAIN = new RegExp(String.raw`^(?:\^(?:-\?)?${ROW}(?:${REPEAT}\$?)?|${ROW}${REPEAT}?)$`);

/** A pattern that does not compile counts as native. */
export const engineFor = byText((source): Engine => {
  const pattern = compilePattern(source);
  if (!pattern || PLAIN.test(pattern.source)) return "native";
  if (succeeds(() => isSafe(pattern, { maxSteps: MOST_STEPS }).safe)) return "native";
  return succeeds(() => linearTest(pattern)) ? "linear" : "timed";
});

function succeeds(attempt: () => unknown): boolean {
  try {
    return Boolean(attempt());
  } catch {
    return false;
  }
}

/** False too where the pattern is broken, or needs a time limit, which a page cannot set. */
export function matches(source: string, text: string): boolean {
  const pattern = compilePattern(source);
  const engine = engineFor(source);
  if (!pattern || engine === "timed") return false;
  return (engine === "linear" ? linear(pattern) : pattern).test(text);
}

/** The validator of raw JSON Schema tests keys itself, so RE2 cannot take those over. */
const engineForKeys = (source: string): Engine =>
  engineFor(source) === "native" ? "native" : "timed";

/** The patterns of a JSON Schema that need this engine. */
export function patternsFor(engine: Engine, schema: JsonSchema): string[] {
  const { pattern, patternProperties } = schema;
  return [
    ...(typeof pattern === "string" && engineFor(pattern) === engine ? [pattern] : []),
    ...Object.keys(patternProperties ?? {}).filter((key) => engineForKeys(key) === engine),
    ...subschemasOf(schema).flatMap((child) => patternsFor(engine, child)),
  ];
}
