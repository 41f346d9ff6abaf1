import { isPrimitive } from "./json.ts";
import type { Field, NamedSchema, Schema } from "./types.ts";
import { mapChildren } from "./walk.ts";

/** For a schema with no API behind it to fill in its defaults, so that the server has to. */
export function withDefaultsApplied<Read extends { schema: Schema; schemas: NamedSchema[] }>(
  read: Read,
): Read {
  const schemas = read.schemas.map((named) => ({ ...named, schema: applied(named.schema) }));
  return { ...read, schema: applied(read.schema), schemas };
}

function applied(schema: Schema): Schema {
  const mapped = mapChildren(schema, applied);
  return mapped.type === "object" ? { ...mapped, fields: mapped.fields.map(appliedTo) } : mapped;
}

/** A required field stays required, and an object's default could contain itself without end. */
function appliedTo(field: Field): Field {
  const { statedDefault, ...schema } = field.schema;
  if (!field.optional || statedDefault === undefined || ![statedDefault].flat().every(isPrimitive))
    return field;
  return { id: field.id, name: field.name, schema: { ...schema, default: statedDefault } };
}
