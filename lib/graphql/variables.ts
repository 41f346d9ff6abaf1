// An operation's variables and an input type's fields, in one form.
import type {
  ConstValueNode,
  GraphQLArgument,
  GraphQLInputField,
  GraphQLInputObjectType,
  GraphQLInputType,
  GraphQLScalarType,
  GraphQLSchema,
  TypeNode,
} from "graphql";
import { memoize } from "../memo.ts";
import type { Json } from "../schema/types.ts";
import type { Operation } from "./operation.ts";
import { graphqlJs } from "./package.ts";
import { brief, commentOn } from "./prose.ts";
import { needsUpload } from "./uploads.ts";

export type Value = {
  name: string;
  type: GraphQLInputType;
  about: string;
  isRequired: boolean;
  /** What the API uses when it is left out. */
  default?: Json;
  isDeprecated?: boolean;
};

type Target = GraphQLArgument | GraphQLInputField;

// The library's objects have no prototype.
const jsonOf = (node?: ConstValueNode): Json | undefined =>
  node && (JSON.parse(JSON.stringify(graphqlJs().valueFromASTUntyped(node))) as Json);

const fieldsOf = memoize((object: GraphQLInputObjectType): Value[] => {
  const { GraphQLNonNull, isNonNullType } = graphqlJs();
  return Object.values(object.getFields())
    .filter(({ type }) => !needsUpload(type))
    .map(({ name, type, description, astNode, deprecationReason }) => ({
      name,
      type: object.isOneOf && !isNonNullType(type) ? new GraphQLNonNull(type) : type,
      about: brief(description),
      isRequired: isNonNullType(type) && !astNode?.defaultValue,
      default: jsonOf(astNode?.defaultValue),
      isDeprecated: typeof deprecationReason === "string",
    }));
});

/** Empty for a value that is no input object, nor a list of them. */
export function valuesIn({ type }: Value): Value[] {
  const { getNamedType, isInputObjectType } = graphqlJs();
  const named = getNamedType(type);
  return isInputObjectType(named) ? fieldsOf(named) : [];
}

/** A type that no schema defines is taken for a scalar, of which only the name is known. */
function typeOf(node: TypeNode, schema?: GraphQLSchema): GraphQLInputType {
  const { GraphQLList, GraphQLNonNull, GraphQLScalarType, Kind } = graphqlJs();
  if (node.kind === Kind.LIST_TYPE) return new GraphQLList(typeOf(node.type, schema));
  if (node.kind === Kind.NON_NULL_TYPE)
    return new GraphQLNonNull(typeOf(node.type, schema) as GraphQLScalarType);
  const name = node.name.value;
  return (schema?.getType(name) ?? new GraphQLScalarType({ name })) as GraphQLInputType;
}

/** The argument or input field that each variable is first given to. */
function targetsOf({ document }: Operation, schema: GraphQLSchema): Map<string, Target> {
  const { getNamedType, isInputObjectType, Kind, TypeInfo, visit, visitWithTypeInfo } = graphqlJs();
  const targets = new Map<string, Target>();
  const info = new TypeInfo(schema);
  const note = (name: string, target: Target | null | undefined): void => {
    if (target && !targets.has(name)) targets.set(name, target);
  };
  const visitor = visitWithTypeInfo(info, {
    Directive: () => false,
    Argument({ value }) {
      if (value.kind === Kind.VARIABLE) note(value.name.value, info.getArgument());
    },
    ObjectField({ name, value }) {
      const parent = getNamedType(info.getParentInputType());
      if (value.kind === Kind.VARIABLE && isInputObjectType(parent))
        note(value.name.value, parent.getFields()[name.value]);
    },
  });
  visit(document, visitor);
  return targets;
}

export function variablesOf(operation: Operation, schema?: GraphQLSchema): Value[] {
  const targets = schema && targetsOf(operation, schema);
  return (operation.definition.variableDefinitions ?? []).map((node) => {
    const name = node.variable.name.value;
    const [type, target] = [typeOf(node.type, schema), targets?.get(name)];
    const isRequired = graphqlJs().isNonNullType(type) && !node.defaultValue;
    return {
      name,
      type,
      // What the owner wrote is kept whole.
      about: commentOn(node).replace(/\s+/g, " ") || brief(target?.description),
      isRequired,
      default: isRequired ? undefined : jsonOf(node.defaultValue ?? target?.astNode?.defaultValue),
    };
  });
}
