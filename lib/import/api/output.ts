import type { SchemaReader } from "../../schema/from-json-schema/reader.ts";
import { fieldOf } from "../../schema/from-json-schema/objects.ts";
import type { Json, ObjectSchema } from "../../schema/types.ts";
import { resolved } from "./body.ts";

/** An output schema is an object, so any other reply is its field "result". */
export function outputOf(reply: Json, label: string, reader: SchemaReader): ObjectSchema {
  const schema = reader.read(reader.normalise(reply, label));
  const shape = resolved(schema, reader);
  const isObject = shape.type === "object" || shape.type === "record";
  const fields =
    shape.type === "object" ? shape.fields : isObject ? [] : [fieldOf("result", schema, false)];
  return { type: "object", unknownKeys: "open", fields };
}
