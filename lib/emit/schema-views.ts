import { planSchemas } from "../plan/schemas.ts";
import type { NamedSchema, Schema } from "../schema/types.ts";
import { print } from "./module.ts";
import { typeOf } from "./type.ts";
import { zod } from "./zod.ts";

/** The expression that the generated file holds for a schema. */
export function zodSource(schema: Schema, schemas: readonly NamedSchema[]): string {
  return print(zod(schema, { schemas: planSchemas(schemas) }));
}

export function inferredType(schema: Schema, schemas: readonly NamedSchema[]): string {
  return print(typeOf(schema, planSchemas(schemas)));
}
