import { Validator } from "@cfworker/json-schema";
import { canonical, isObject, isPrimitive } from "./json.ts";
import { compilePattern } from "./pattern.ts";
import type { Json, JsonObject, NumberSchema, Schema, StringSchema } from "./types.ts";

/** The schema that a `ref` node names. One that is unknown accepts everything. */
export type Lookup = (schemaId: string) => Schema | undefined;

/** Whether a value meets a schema's rules, string formats aside. */
export function accepts(schema: Schema, value: Json, lookup: Lookup, open: string[] = []): boolean {
  if (value === null && schema.nullable) return true;
  const fits = (child: Schema, item: Json | undefined): boolean =>
    item !== undefined && accepts(child, item, lookup);
  switch (schema.type) {
    case "any":
      return true;
    case "boolean":
      return typeof value === "boolean";
    case "string":
      return typeof value === "string" && acceptsString(schema, value);
    case "number":
    case "integer":
      return typeof value === "number" && acceptsNumber(schema, value);
    case "enum":
      return isPrimitive(value) && schema.values.includes(value);
    case "literal":
      return value === schema.value;
    case "array":
      return (
        Array.isArray(value) &&
        within(value.length, schema.minItems, schema.maxItems) &&
        (!schema.uniqueItems || new Set(value.map(canonical)).size === value.length) &&
        value.every((item) => fits(schema.items, item))
      );
    case "tuple":
      return (
        Array.isArray(value) &&
        value.length === schema.items.length &&
        schema.items.every((item, index) => fits(item, value[index]))
      );
    case "record":
      return isObject(value) && Object.values(value).every((item) => fits(schema.values, item));
    case "object": {
      if (!isObject(value)) return false;
      const given = schema.fields.filter(({ name }) => Object.hasOwn(value, name));
      return (
        given.every((field) => fits(field.schema, value[field.name])) &&
        schema.fields.every(
          (field) => field.optional || field.schema.default !== undefined || given.includes(field),
        ) &&
        (schema.unknownKeys !== "strict" || given.length === Object.keys(value).length) &&
        (!schema.also || meets(schema.also, value))
      );
    }
    case "union":
      return schema.options.some((option) => accepts(option, value, lookup, open));
    case "ref": {
      if (open.includes(schema.schemaId)) return false;
      const named = lookup(schema.schemaId);
      return !named || accepts(named, value, lookup, [...open, schema.schemaId]);
    }
    case "raw":
      return meets(schema.jsonSchema, value);
  }
}

const within = (count: number, least = -Infinity, most = Infinity): boolean =>
  count >= least && count <= most;

function acceptsString({ minLength, maxLength, pattern }: StringSchema, value: string): boolean {
  const matches = pattern === undefined || compilePattern(pattern)?.test(value) === true;
  return matches && within(Array.from(value).length, minLength, maxLength);
}

function acceptsNumber(schema: NumberSchema, value: number): boolean {
  const steps = value / (schema.multipleOf ?? 1);
  return (
    (schema.type === "number" || Number.isInteger(value)) &&
    within(value, schema.minimum, schema.maximum) &&
    value > (schema.exclusiveMinimum ?? -Infinity) &&
    value < (schema.exclusiveMaximum ?? Infinity) &&
    (schema.multipleOf === undefined || Math.abs(steps - Math.round(steps)) < 1e-9)
  );
}

function meets(jsonSchema: JsonObject, value: Json): boolean {
  try {
    // The validator writes to its schema, which may be frozen.
    return new Validator(structuredClone(jsonSchema), "2020-12").validate(value).valid;
  } catch {
    // A schema that is broken, or that refers to itself without end, accepts nothing.
    return false;
  }
}
