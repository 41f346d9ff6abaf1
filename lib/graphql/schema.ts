import type { GraphQLSchema } from "graphql";
import { fail, ok, type Result } from "../result.ts";
import { faultOf, withLine } from "./faults.ts";
import { graphqlJs } from "./package.ts";

/** More than a project has at once, and few enough that replaced ones are let go. */
const REMEMBERED = 8;
const built = new Map<string, Result<GraphQLSchema>>();

function build(sdl: string): Result<GraphQLSchema> {
  const { buildASTSchema, parse } = graphqlJs();
  try {
    // Working APIs break small rules of the specification, and their operations can still be checked.
    const schema = buildASTSchema(parse(sdl, { noLocation: true }), { assumeValid: true });
    return schema.getQueryType() ? ok(schema) : fail("It has no Query type.");
  } catch (error) {
    return fail(withLine(faultOf(error)));
  }
}

/** A large schema takes tenths of a second to build, so it is remembered by its text. */
export function schemaOf(sdl: string): Result<GraphQLSchema> {
  const result = built.get(sdl) ?? build(sdl);
  built.set(sdl, result);
  for (const oldest of built.keys()) if (built.size > REMEMBERED) built.delete(oldest);
  return result;
}

/** Undefined for no schema, and for one that cannot be read. */
export function usableSchema(sdl: string | undefined): GraphQLSchema | undefined {
  const result = sdl === undefined ? undefined : schemaOf(sdl);
  return result?.ok ? result.value : undefined;
}
