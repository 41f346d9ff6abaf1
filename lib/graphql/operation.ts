// One query or mutation with its fragments: read, checked, and written as it is sent.
import type {
  DocumentNode,
  FragmentDefinitionNode,
  GraphQLSchema,
  OperationDefinitionNode,
} from "graphql";
import { type Fault, faultOf } from "./faults.ts";
import { graphqlJs } from "./package.ts";

export type Operation = {
  document: DocumentNode;
  definition: OperationDefinitionNode;
  fragments: ReadonlyMap<string, FragmentDefinitionNode>;
  isQuery: boolean;
};

/** It has an operation only when it has no faults. */
export type Reading = { operation?: Operation; faults: Fault[]; deprecations: Fault[] };

const RULES_WITHOUT_SCHEMA = [
  "ExecutableDefinitionsRule",
  "KnownFragmentNamesRule",
  "NoFragmentCyclesRule",
  "NoUndefinedVariablesRule",
  "NoUnusedFragmentsRule",
  "NoUnusedVariablesRule",
  "UniqueFragmentNamesRule",
  "UniqueVariableNamesRule",
] as const;

const NO_OPERATION: Fault = { message: "There is no query or mutation here." };
export const SUBSCRIPTION =
  "A subscription never ends, so it cannot be a tool. Write a query or a mutation.";

export const operationsIn = ({ definitions }: DocumentNode): OperationDefinitionNode[] =>
  definitions.filter((each) => each.kind === graphqlJs().Kind.OPERATION_DEFINITION);

export const fragmentsIn = ({ definitions }: DocumentNode): FragmentDefinitionNode[] =>
  definitions.filter((each) => each.kind === graphqlJs().Kind.FRAGMENT_DEFINITION);

const refused = (...faults: Fault[]): Reading => ({ faults, deprecations: [] });

export function readOperation(text: string, schema?: GraphQLSchema): Reading {
  // A tool that has just taken this behaviour is compiled before the package has loaded.
  if (!text.trim()) return refused(NO_OPERATION);
  const { parse } = graphqlJs();
  try {
    return readDocument(parse(text), schema);
  } catch (error) {
    return refused(faultOf(error));
  }
}

/** Positions are those in the text that its definitions were parsed from. */
export function readDocument(document: DocumentNode, schema?: GraphQLSchema): Reading {
  const { GraphQLSchema, NoDeprecatedCustomRule, OperationTypeNode, validate } = graphqlJs();
  const [definition, second] = operationsIn(document);
  if (!definition) return refused(NO_OPERATION);
  const refuse = (message: string, { loc } = definition): Reading =>
    refused({ message, at: loc && { line: loc.startToken.line, column: loc.startToken.column } });
  if (second) return refuse("This is a second operation. Give it a tool of its own.", second);
  if (definition.operation === OperationTypeNode.SUBSCRIPTION) return refuse(SUBSCRIPTION);
  if (schema && !schema.getRootType(definition.operation))
    return refuse("The schema has no mutations.");

  const rules = schema ? undefined : RULES_WITHOUT_SCHEMA.map((name) => graphqlJs()[name]);
  const errors = validate(schema ?? new GraphQLSchema({ assumeValid: true }), document, rules);
  if (errors.length > 0) return refused(...errors.map(faultOf));
  const fragments = new Map(fragmentsIn(document).map((each) => [each.name.value, each]));
  const isQuery = definition.operation === OperationTypeNode.QUERY;
  return {
    operation: { document, definition, fragments, isQuery },
    faults: [],
    deprecations: schema ? validate(schema, document, [NoDeprecatedCustomRule]).map(faultOf) : [],
  };
}

/** As it was written, but without comments, and the descriptions that only the newest servers can parse. */
export function sentText({ document }: Operation): string {
  const { print, visit } = graphqlJs();
  const written = document.loc?.source.body.trim();
  const bare = visit(document, {
    enter: (_node, key) => (key === "description" ? null : undefined),
  });
  return written && bare === document && !written.includes("#") ? written : print(bare);
}
