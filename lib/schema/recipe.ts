// The Zod calls that a field tree stands for. lib/emit/schemas/zod.ts prints them, and to-zod.ts makes them.
import { isInherited } from "../project/names.ts";
import { discriminatorOf } from "./discriminator.ts";
import { type Lookup, suppliesDefault, takesAbsence } from "./lookup.ts";
import { nestableJsonSchema } from "./nestable.ts";
import { compilePattern } from "./pattern.ts";
import { remarksOf } from "./remarks.ts";
import { engineFor, patternsFor } from "./slow-patterns.ts";
import { EMAIL, listedDescription, TIME } from "./string-formats.ts";
import type { Field, Json, JsonObject, Schema, StringFormat, StringSchema } from "./types.ts";
import type { UnionSchema } from "./types.ts";

/** A function of Zod's. */
export type Maker =
  | "string"
  | "email"
  | "url"
  | "guid"
  | "stringFormat"
  | "ipv4"
  | "ipv6"
  | "base64"
  | "iso.date"
  | "iso.datetime"
  | "iso.duration"
  | "number"
  | "int"
  | "boolean"
  | "null"
  | "literal"
  | "enum"
  | "unknown"
  | "array"
  | "tuple"
  | "record"
  | "object"
  | "strictObject"
  | "looseObject"
  | "union"
  | "discriminatedUnion";

/** A function of the generated server's runtime. */
export type Helper =
  | "ignoreInherited"
  | "lenientFormat"
  | "usually"
  | "withJsonSchema"
  | "withLinearJsonSchema"
  | "withTimedJsonSchema"
  | "withUniqueItems";

export type Method =
  | "min"
  | "max"
  | "gt"
  | "lt"
  | "multipleOf"
  | "regex"
  | "optional"
  | "nonoptional"
  | "nullable"
  | "default"
  | "prefault"
  | "describe"
  | "meta";

export type Argument =
  | Recipe
  | Recipe[]
  | RegExp
  /** A pattern that JavaScript's own engine can be slow on. */
  | { slow: RegExp; engine: "linear" | "timed" }
  /** With `defiesTypes`, TypeScript would refuse the value although it is right. */
  | { value: Json; defiesTypes?: boolean }
  | { entries: [string, Argument][]; isShape?: boolean };

export type Step = { method: Method; args: Argument[] };

export type Recipe = { steps: Step[] } & (
  { maker: Maker; args: Argument[] } | { helper: Helper; args: Argument[] } | { schemaId: string }
);

export type RecipeScope = {
  lookup: Lookup;
  /** The named schemas whose shape z.discriminatedUnion can see. */
  lookupEager: Lookup;
  /** Set for an API's reply, which must pass unchanged. */
  isReply?: boolean;
};

const make = (maker: Maker, ...args: Argument[]): Recipe => ({ maker, args, steps: [] });
const help = (helper: Helper, ...args: Argument[]): Recipe => ({ helper, args, steps: [] });

/** Adds a step to a recipe that is still being written. */
export function add(recipe: Recipe, method: Method, ...args: Argument[]): Recipe {
  recipe.steps.push({ method, args });
  return recipe;
}

export const recipeOf = (schema: Schema, scope: RecipeScope): Recipe =>
  withNotes(withModifiers(schema, scope), schema);

export function shapeOf(fields: readonly Field[], scope: RecipeScope): Argument {
  return { entries: fields.map((field) => [field.name, fieldRecipe(field, scope)]), isShape: true };
}

function fieldRecipe({ name, optional, schema }: Field, scope: RecipeScope): Recipe {
  const recipe = withModifiers(schema, scope);
  if (optional && schema.default === undefined) add(recipe, "optional");
  // SDK 1 lists a prompt argument's description only when it comes after optional().
  if (!isInherited(name)) return withNotes(recipe, schema);
  // To Zod such a key is always there, so it would not miss it.
  if (!optional && takesAbsence(schema, scope.lookup)) add(recipe, "nonoptional");
  const own = help("ignoreInherited", recipe);
  return withNotes(optional && schema.default === undefined ? add(own, "optional") : own, schema);
}

function withModifiers(schema: Schema, scope: RecipeScope): Recipe {
  const recipe = base(schema, scope);
  if (schema.nullable) add(recipe, "nullable");
  const { default: value } = schema;
  if (value === undefined) return recipe;
  // default() would skip the defaults inside an object or a list.
  return typeof value === "object" && value !== null
    ? add(recipe, "prefault", { value, defiesTypes: hasInheritedKey(schema) })
    : add(recipe, "default", { value });
}

/** In an object literal, TypeScript takes a key such as "toString" for the method of that name. */
function hasInheritedKey(schema: Schema): boolean {
  const words = JSON.stringify(schema).matchAll(/"name":"(\w+)"|"(\w+)":/g);
  return [...words].some(([, name, key]) => isInherited(name ?? key ?? ""));
}

function withNotes(recipe: Recipe, schema: Schema): Recipe {
  const description = listedDescription(schema);
  if (description) add(recipe, "describe", { value: description });
  const value: JsonObject = remarksOf(schema);
  if (schema.statedDefault !== undefined && schema.default === undefined)
    value.default = schema.statedDefault;
  return Object.keys(value).length > 0 ? add(recipe, "meta", { value }) : recipe;
}

function withBounds(recipe: Recipe, ...bounds: [Method, number | undefined][]): Recipe {
  for (const [method, value] of bounds) if (value !== undefined) add(recipe, method, { value });
  return recipe;
}

const OBJECT_MAKERS = { strict: "strictObject", open: "looseObject", strip: "object" } as const;

function base(schema: Schema, scope: RecipeScope): Recipe {
  const child = (item: Schema): Recipe => recipeOf(item, scope);
  switch (schema.type) {
    case "string":
      return stringRecipe(schema);
    case "number":
    case "integer":
      return withBounds(
        make(schema.type === "integer" ? "int" : "number"),
        ["min", schema.minimum],
        ["gt", schema.exclusiveMinimum],
        ["max", schema.maximum],
        ["lt", schema.exclusiveMaximum],
        ["multipleOf", schema.multipleOf],
      );
    case "boolean":
      return make("boolean");
    case "enum": {
      const value = [...new Set(schema.values)];
      return make(value.every((item) => typeof item === "string") ? "enum" : "literal", { value });
    }
    case "literal":
      return schema.value === null ? make("null") : make("literal", { value: schema.value });
    case "array": {
      const list = make("array", child(schema.items));
      withBounds(list, ["min", schema.minItems], ["max", schema.maxItems]);
      return schema.uniqueItems ? help("withUniqueItems", list) : list;
    }
    case "tuple":
      return make("tuple", schema.items.map(child));
    case "object": {
      const object = make(
        OBJECT_MAKERS[schema.unknownKeys ?? "strip"],
        shapeOf(schema.fields, scope),
      );
      return schema.also ? withKeywords(object, schema.also) : object;
    }
    case "record":
      return make("record", make("string"), child(schema.values));
    case "union":
      return unionRecipe(schema, scope);
    case "ref":
      return { schemaId: schema.schemaId, steps: [] };
    case "any":
      return make("unknown");
    case "raw":
      return withKeywords(make("unknown"), schema.jsonSchema);
  }
}

function withKeywords(recipe: Recipe, keywords: JsonObject): Recipe {
  const value = nestableJsonSchema(keywords);
  if (patternsFor("timed", keywords).length > 0)
    return help("withTimedJsonSchema", recipe, { value });
  const slow = [...new Set(patternsFor("linear", keywords))];
  return slow.length > 0
    ? help("withLinearJsonSchema", recipe, { value }, { value: slow })
    : help("withJsonSchema", recipe, { value });
}

function unionRecipe(schema: UnionSchema, scope: RecipeScope): Recipe {
  const { lookup, lookupEager, isReply } = scope;
  const [first, expected, other] = schema.options;
  if (isReply && first?.type === "any" && expected && !other)
    return help("usually", recipeOf(expected, scope));
  const options = schema.options.map((option, index) => {
    // Zod gives an absent value to the first option that takes it, which must be the one with a default.
    const hidesDefault =
      !isReply &&
      takesAbsence(option, lookup) &&
      schema.options.slice(index + 1).some((later) => suppliesDefault(later, lookup));
    const recipe = recipeOf(option, scope);
    return hidesDefault ? add(recipe, "nonoptional") : recipe;
  });
  const value = discriminatorOf(schema, lookupEager);
  return value === undefined
    ? make("union", options)
    : make("discriminatedUnion", { value }, options);
}

const FORMATS: Record<StringFormat, Parameters<typeof make>> = {
  email: ["email", { entries: [["pattern", EMAIL]] }],
  url: ["url"],
  // z.uuid() refuses ids whose version bits are not standard.
  uuid: ["guid"],
  date: ["iso.date"],
  time: ["stringFormat", { value: "time" }, TIME],
  "date-time": ["iso.datetime", { value: { offset: true } }],
  duration: ["iso.duration"],
  ipv4: ["ipv4"],
  ipv6: ["ipv6"],
  base64: ["base64"],
};

function stringRecipe({ format, lenient, pattern, minLength, maxLength }: StringSchema): Recipe {
  const formatted =
    format && (lenient ? help("lenientFormat", { value: format }) : make(...FORMATS[format]));
  const recipe = withBounds(formatted ?? make("string"), ["min", minLength], ["max", maxLength]);
  const compiled = pattern && compilePattern(pattern);
  if (!compiled) return recipe;
  const engine = engineFor(pattern);
  return add(recipe, "regex", engine === "native" ? compiled : { slow: compiled, engine });
}
