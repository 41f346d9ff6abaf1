// Without a schema, a type's name and a sample value are all that tell what a variable is.
import { asList, isObject } from "../schema/json.ts";
import type { Field, Json, JsonObject, Schema } from "../schema/types.ts";
import { graphqlJs } from "./package.ts";
import { formByName, type ScalarForm, type Scalars, scalarSchema } from "./scalars.ts";
import type { Value } from "./variables.ts";

const INPUT_TYPE = /(Input|Filter|Where|_input|_exp)$/;

const innermost = (value?: Json): Json | undefined =>
  Array.isArray(value) ? innermost(value[0]) : value;

export function guessedScalars(variables: Value[], sample: JsonObject = {}): Scalars {
  return variables.flatMap(({ name: variable, type }) => {
    const { name } = graphqlJs().getNamedType(type);
    const value = innermost(Object.hasOwn(sample, variable) ? sample[variable] : undefined);
    const isInput = isObject(value) || INPUT_TYPE.test(name);
    const form: ScalarForm = isInput ? "object" : typeof value === "string" ? "string" : "json";
    return formByName(name) ? [] : { name, form };
  });
}

/** Each open object lists the fields that its sample has. */
export function withSampledFields(fields: Field[], sample: JsonObject = {}): Field[] {
  return fields.map((field) => ({ ...field, schema: sampled(field.schema, sample[field.name]) }));
}

function sampled(schema: Schema, value?: Json): Schema {
  if (schema.type === "array") return { ...schema, items: sampled(schema.items, asList(value)[0]) };
  if (schema.type !== "object" || !isObject(value)) return schema;
  const fields = Object.entries(value).flatMap(([name, item]): Field | [] =>
    (innermost(item) ?? null) === null
      ? []
      : { id: name, name, optional: true, schema: { ...schemaOf(item), nullable: true } },
  );
  return { ...schema, fields };
}

function schemaOf(value?: Json): Schema {
  if (Array.isArray(value)) return { type: "array", items: schemaOf(value[0]) };
  if (isObject(value)) return sampled(scalarSchema("Object"), value);
  return {
    type: typeof value === "number" ? "number" : typeof value === "boolean" ? "boolean" : "string",
  };
}
