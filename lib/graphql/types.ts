// What inputs and outputs share: a GraphQL type as a field's schema, and what that costs to list.
import type { GraphQLLeafType, GraphQLNamedType, GraphQLType } from "graphql";
import { toJsonSchema } from "../schema/to-json-schema.ts";
import type { ObjectSchema, Schema } from "../schema/types.ts";
import { graphqlJs } from "./package.ts";
import { type Scalars, scalarSchema } from "./scalars.ts";

/** The schema of a type's innermost value, inside its lists, and nullable where the type is. */
export function wrapped(type: GraphQLType, inner: (named: GraphQLNamedType) => Schema): Schema {
  const { isListType, isNonNullType } = graphqlJs();
  const own = isNonNullType(type) ? type.ofType : type;
  const schema: Schema = isListType(own)
    ? { type: "array", items: wrapped(own.ofType, inner) }
    : inner(own);
  return isNonNullType(type) ? schema : { ...schema, nullable: true };
}

export function leafSchema(type: GraphQLLeafType, scalars?: Scalars): Schema {
  if (!graphqlJs().isEnumType(type)) return scalarSchema(type.name, scalars);
  return { type: "enum", values: type.getValues().map(({ name }) => name) };
}

export const bytesOf = (value: unknown): number =>
  new TextEncoder().encode(JSON.stringify(value)).length;

export const listedBytes = (schema: ObjectSchema, io: "input" | "output"): number =>
  bytesOf(toJsonSchema(schema, [], io, ({ name }) => name));
