// YAML reads an unquoted 1.10 or 007 as a number, which is another text once it is written again.
import yaml from "js-yaml";
import { limits } from "../../limits.ts";
import { isLongInteger } from "../../schema/from-json-schema/scalars.ts";

class Numeral {
  // Without a tag of its own, the library takes any object that is a key for "[object Object]".
  readonly [Symbol.toStringTag] = "Numeral";
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** Some tools write a whole number with ".0". */
  get digits(): string {
    return this.text.replace(/\.0+$/, "");
  }

  toString(): string {
    return this.text;
  }
}

export const numeralType = new yaml.Type("!numeral", {
  kind: "scalar",
  resolve: (text: string | null) =>
    text !== null && /^[+-]?\d+(\.\d+)?$/.test(text) && String(Number(text)) !== text,
  construct: (text: string) => new Numeral(text),
});

const VALUE_KEYWORDS = new Set(["enum", "const", "default"]);

const isLong = (value: unknown): value is Numeral =>
  value instanceof Numeral && isLongInteger(value.digits);

/** Choices and defaults that a number would round stay digits. The type or format says that they are numbers. */
function keepLongChoices(schema: Record<string, unknown>): void {
  if (isLong(schema.default)) schema.default = schema.default.digits;
  if (!isLong(schema.const) && !(Array.isArray(schema.enum) && schema.enum.some(isLong))) return;
  if (isLong(schema.const)) schema.const = schema.const.digits;
  if (Array.isArray(schema.enum))
    schema.enum = schema.enum.map((value: unknown) => (isLong(value) ? value.digits : value));
  if (schema.type === undefined) schema.format = "int64";
}

/** Makes each numeral its own text where a schema says that it is a string, and else a number. */
export function settleNumerals(document: unknown, isSample: boolean): unknown {
  const seen = new Set<object>();
  function settle(value: unknown, isText: boolean, depth: number): unknown {
    if (value instanceof Numeral) return isText ? value.text : Number(value.text);
    // A document that is nested deeper is refused next.
    if (typeof value !== "object" || !value || seen.has(value) || depth > limits.nesting)
      return value;
    seen.add(value);
    const record = value as Record<string, unknown>;
    if (!isSample) keepLongChoices(record);
    const { type } = record;
    const isString = Array.isArray(type) ? type.includes("string") : type === "string";
    for (const key in record) {
      if (typeof record[key] !== "object") continue;
      const holdsText = Array.isArray(value) ? isText : isString && VALUE_KEYWORDS.has(key);
      record[key] = settle(record[key], holdsText, depth + 1);
    }
    return value;
  }
  return settle(document, false, 0);
}
