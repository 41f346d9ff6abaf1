import { isObject } from "./json.ts";
import type { Json, NamedSchema, Schema } from "./types.ts";
import { schemasById } from "./walk.ts";

/** Whether TypeScript accepts a value for a schema's type. Bounds and formats play no part in that. */
export function fitsType(
  value: Json,
  schema: Schema,
  schemas: readonly NamedSchema[],
  via: string[] = [],
): boolean {
  if (value === null && schema.nullable) return true;
  const fits = (item: Json, child: Schema | undefined): boolean =>
    child !== undefined && fitsType(item, child, schemas);
  switch (schema.type) {
    case "string":
    case "number":
    case "boolean":
      return typeof value === schema.type;
    case "integer":
      return typeof value === "number";
    case "enum":
      return schema.values.some((option) => option === value);
    case "literal":
      return value === schema.value;
    case "array":
      return Array.isArray(value) && value.every((item) => fits(item, schema.items));
    case "tuple":
      return (
        Array.isArray(value) &&
        value.length === schema.items.length &&
        value.every((item, index) => fits(item, schema.items[index]))
      );
    case "record":
      return isObject(value) && Object.values(value).every((item) => fits(item, schema.values));
    case "object":
      return (
        isObject(value) &&
        schema.fields.every(
          (field) =>
            field.optional ||
            field.schema.default !== undefined ||
            Object.hasOwn(value, field.name),
        ) &&
        Object.entries(value).every(([key, item]) => {
          const field = schema.fields.find(({ name }) => name === key);
          return field ? fits(item, field.schema) : schema.unknownKeys === "open";
        })
      );
    case "union":
      return schema.options.some((option) => fitsType(value, option, schemas, via));
    case "ref": {
      const named = schemasById(schemas).get(schema.schemaId);
      return (
        named !== undefined &&
        !via.includes(named.id) &&
        fitsType(value, named.schema, schemas, [...via, named.id])
      );
    }
    case "any":
    case "raw":
      return true;
  }
}
