import * as z from "zod";
import { memoize, once } from "../memo.ts";
import { lenientFormat } from "../runtime/schema/formats.ts";
import { ignoreInherited } from "../runtime/schema/inherited.ts";
import { withJsonSchema } from "../runtime/schema/json-schema.ts";
import { linear } from "../runtime/schema/linear.ts";
import { withLinearJsonSchema } from "../runtime/schema/linear-json-schema.ts";
import { withUniqueItems } from "../runtime/schema/unique-items.ts";
import { usually } from "../runtime/schema/usually.ts";
import type { Lookup } from "./lookup.ts";
import {
  type Argument,
  type Helper,
  type Maker,
  type Method,
  type Recipe,
  recipeOf,
} from "./recipe.ts";
import type { Schema } from "./types.ts";

// Named one by one, so that the rest of Zod stays out of the page.
const FUNCTIONS: Record<Maker | Helper, (...args: never[]) => z.ZodType> = {
  string: z.string,
  email: z.email,
  url: z.url,
  guid: z.guid,
  stringFormat: z.stringFormat,
  ipv4: z.ipv4,
  ipv6: z.ipv6,
  base64: z.base64,
  "iso.date": z.iso.date,
  "iso.datetime": z.iso.datetime,
  "iso.duration": z.iso.duration,
  number: z.number,
  int: z.int,
  boolean: z.boolean,
  null: z.null,
  literal: z.literal,
  enum: z.enum,
  unknown: z.unknown,
  array: z.array,
  tuple: z.tuple,
  record: z.record,
  object: z.object,
  strictObject: z.strictObject,
  looseObject: z.looseObject,
  union: z.union,
  discriminatedUnion: z.discriminatedUnion,
  ignoreInherited,
  lenientFormat,
  usually,
  withJsonSchema,
  withLinearJsonSchema,
  withTimedJsonSchema: (base: z.ZodType) => withJsonSchema(base, {}),
  withUniqueItems,
};

type Methods = Record<Method, (...args: unknown[]) => z.ZodType>;

/**
 * The schema that the printed source makes, less its notes, which change no verdict, and less what
 * needs a time limit, which a page cannot set.
 */
export const toZod = memoize((schema: Schema, lookup: Lookup): z.ZodType =>
  follow(recipeOf(schema, { lookup, lookupEager: lookup }), lookup),
);

function follow(recipe: Recipe, lookup: Lookup): z.ZodType {
  const made = (args: Argument[]): never[] => args.map((item) => argumentOf(item, lookup) as never);
  const start =
    "schemaId" in recipe
      ? reference(recipe.schemaId, lookup)
      : FUNCTIONS["maker" in recipe ? recipe.maker : recipe.helper](...made(recipe.args));
  return recipe.steps
    .filter(({ method }) => method !== "describe" && method !== "meta")
    .reduce(
      (schema, { method, args }) => (schema as unknown as Methods)[method](...made(args)),
      start,
    );
}

function argumentOf(argument: Argument, lookup: Lookup): unknown {
  if (argument instanceof RegExp) return argument;
  if (Array.isArray(argument)) return argument.map((item) => follow(item, lookup));
  if ("slow" in argument) return argument.engine === "linear" ? linear(argument.slow) : /(?:)/;
  if ("steps" in argument) return follow(argument, lookup);
  if ("value" in argument) return argument.value;
  return Object.fromEntries(argument.entries.map(([key, item]) => [key, argumentOf(item, lookup)]));
}

/** Made late, as a schema may contain itself, and a value seldom reaches all that it could. */
function reference(schemaId: string, lookup: Lookup): z.ZodType {
  return z.lazy(
    once(() => {
      const named = lookup(schemaId);
      return named ? toZod(named, lookup) : z.never("Its named schema is missing");
    }),
  );
}
