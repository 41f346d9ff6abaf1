import type { FieldNode, GraphQLSchema, SelectionSetNode } from "graphql";
import type { Operation } from "./operation.ts";
import { graphqlJs } from "./package.ts";
import { type Selected, selectedIn, setsBelow } from "./selected.ts";

/** A Relay connection that a variable pages through. The others are dotted paths into the data. */
export type Connection = { variable: string; items: string; next: string; more?: string };

const DEEPEST = 6;

function connectionAt(
  field: Selected,
  below: Selected[],
  path: string,
  operation: Operation,
): Connection | undefined {
  const after = field.nodes[0]?.arguments?.find(({ name }) => name.value === "after")?.value;
  const named = (among: Selected[], name: string): Selected | undefined =>
    among.find((each) => each.name === name);
  const [list, info] = [named(below, "nodes") ?? named(below, "edges"), named(below, "pageInfo")];
  if (after?.kind !== graphqlJs().Kind.VARIABLE || !list || !info) return undefined;
  const told = selectedIn(setsBelow(info), operation);
  const [next, more] = [named(told, "endCursor"), named(told, "hasNextPage")];
  if (!next) return undefined;
  return {
    variable: after.name.value,
    items: `${path}.${list.key}`,
    next: `${path}.${info.key}.${next.key}`,
    ...(more && { more: `${path}.${info.key}.${more.key}` }),
  };
}

/** Without a schema, only the names that Relay fixes tell a list. */
function listsIn({ document }: Operation, schema?: GraphQLSchema): Set<FieldNode> {
  const { getNullableType, isListType, TypeInfo, visit, visitWithTypeInfo } = graphqlJs();
  const lists = new Set<FieldNode>();
  const info = schema && new TypeInfo(schema);
  const visitor = {
    Field(node: FieldNode): void {
      const isNamedSo = /^(nodes|edges)$/.test(node.name.value);
      if (info ? isListType(getNullableType(info.getType())) : isNamedSo) lists.add(node);
    },
  };
  visit(document, info ? visitWithTypeInfo(info, visitor) : visitor);
  return lists;
}

/** The query's one outermost connection. With two, no one list is the result. */
export function connectionOf(operation: Operation, schema?: GraphQLSchema): Connection | undefined {
  if (!operation.isQuery) return undefined;
  const lists = listsIn(operation, schema);
  const seen = new Set<SelectionSetNode | undefined>();
  function search(fields: Selected[], above: string[]): Connection[] {
    return fields.flatMap((field) => {
      const sets = setsBelow(field);
      // Inside a list, each item has its own connection and cursor.
      if (field.nodes.some((node) => lists.has(node)) || above.length > DEEPEST) return [];
      if (sets.every((set) => seen.has(set))) return [];
      for (const set of sets) seen.add(set);
      const [keys, below] = [[...above, field.key], selectedIn(sets, operation)];
      return connectionAt(field, below, keys.join("."), operation) ?? search(below, keys);
    });
  }
  const [only, other] = search(selectedIn([operation.definition.selectionSet], operation), []);
  return other ? undefined : only;
}
