import { type Schema, Validator } from "@cfworker/json-schema";
import type * as z from "zod";

/** Adds JSON Schema keywords that Zod has no method for. They are both enforced and listed. */
export function withJsonSchema<Base extends z.ZodType>(
  base: Base,
  keywords: Record<string, unknown>,
): Base {
  let validator: Validator | undefined;
  return base
    .superRefine((value, context) => {
      // Copies: the validator writes into its schema, and throws on an undefined value.
      validator ??= new Validator(structuredClone(keywords) as Schema, "2020-12");
      const { errors } = validator.validate(plainJson(value));
      if (errors.length > 0) context.addIssue(errors.map(({ error }) => error).join(" "));
    })
    .meta(keywords);
}

/** With no prototypes, because the validator would take an inherited "constructor" for a key. */
function plainJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null), (_key, item: unknown) =>
    typeof item === "object" && item !== null && !Array.isArray(item)
      ? Object.setPrototypeOf(item, null)
      : item,
  );
}
