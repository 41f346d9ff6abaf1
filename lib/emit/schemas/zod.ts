import type { Name } from "../../plan/names.ts";
import type { PlannedSchema, SchemaPlan } from "../../plan/schemas.ts";
import {
  type Argument,
  type Helper,
  type Recipe,
  recipeOf,
  type RecipeScope,
  shapeOf,
} from "../../schema/recipe.ts";
import type { Field, ObjectSchema, Schema } from "../../schema/types.ts";
import {
  array,
  arrow,
  call,
  chain,
  type Code,
  identifier,
  imported,
  object,
  regex,
  ts,
  value,
} from "../writers/code.ts";
import { runtime, z } from "../runtime-names.ts";

/** `recursive` is set inside a recursive named schema, where others of its kind may not exist yet. */
export type ZodScope = { schemas: SchemaPlan; recursive?: boolean } & Pick<RecipeScope, "isReply">;

type Chain = [head: Code, ...links: Code[]];

const HELPER_FILES: Record<Helper, string> = {
  ignoreInherited: "inherited",
  lenientFormat: "formats",
  usually: "usually",
  withJsonSchema: "json-schema",
  withLinearJsonSchema: "linear-json-schema",
  withTimedJsonSchema: "timed-json-schema",
  withUniqueItems: "unique-items",
};

export function zod(schema: Schema, scope: ZodScope, ...lastLinks: Code[]): Code {
  return printRecipe(recipeOf(schema, recipeScope(scope)), scope, lastLinks);
}

/** A tool's input or output. The SDK needs a plain object there, so the root takes no modifiers. */
export function zodRoot(schema: ObjectSchema, scope: ZodScope): Code {
  return zod(
    { ...schema, nullable: undefined, default: undefined, statedDefault: undefined },
    scope,
  );
}

export function zodShape(fields: readonly Field[], scope: ZodScope): Code {
  return printArgument(shapeOf(fields, recipeScope(scope)), scope);
}

function recipeScope({ schemas, isReply }: ZodScope): RecipeScope {
  return {
    isReply,
    lookup: (id) => schemas.get(id)?.item.schema,
    // A recursive schema's declared type hides its shape.
    lookupEager: (id) => (schemas.get(id)?.recursive ? undefined : schemas.get(id)?.item.schema),
  };
}

function printRecipe(recipe: Recipe, scope: ZodScope, lastLinks: Code[] = []): Code {
  const called = (callee: Code, args: Argument[]): Code =>
    call(callee, ...args.map((argument) => printArgument(argument, scope)));
  const [head, ...links]: Chain =
    "maker" in recipe
      ? [z, called(identifier(recipe.maker as Name), recipe.args)]
      : "helper" in recipe
        ? [called(runtime(HELPER_FILES[recipe.helper], recipe.helper), recipe.args)]
        : reference(scope.schemas.get(recipe.schemaId), scope);
  for (const { method, args } of recipe.steps) links.push(called(identifier(method as Name), args));
  return chain(head, [...links, ...lastLinks]);
}

function printArgument(argument: Argument, scope: ZodScope): Code {
  if (argument instanceof RegExp) return regex(argument);
  if (Array.isArray(argument)) return array(argument.map((item) => printRecipe(item, scope)));
  if ("slow" in argument)
    return call(runtime(argument.engine, argument.engine), regex(argument.slow));
  if ("steps" in argument) return printRecipe(argument, scope);
  if ("value" in argument)
    return argument.defiesTypes ? ts`${value(argument.value)} as never` : value(argument.value);
  return object(
    argument.entries.map(([key, item]) => [key, printArgument(item, scope)]),
    argument.isShape,
  );
}

function reference(named: PlannedSchema | undefined, scope: ZodScope): Chain {
  if (!named) return [z, ts`never()`];
  const constant = imported(named.constantName, named.path);
  return scope.recursive && named.recursive ? [z, call(ts`lazy`, arrow([], constant))] : [constant];
}
