// Splits files of operations and fragments into one document for each operation.
import type {
  ASTNode,
  ExecutableDefinitionNode,
  FragmentDefinitionNode,
  GraphQLSchema,
  OperationDefinitionNode,
} from "graphql";
import { readDocument, SUBSCRIPTION } from "../../graphql/operation.ts";
import { graphqlJs } from "../../graphql/package.ts";
import { commentOn } from "../../graphql/prose.ts";
import { type Selected, selectedIn, setsBelow } from "../../graphql/selected.ts";
import { memoize } from "../../memo.ts";
import { fail, ok, type Result } from "../../result.ts";
import type { Operation } from "../api/description.ts";
import type { Note } from "../types.ts";
import { listed } from "./listed.ts";

type Fragments = ReadonlyMap<string, FragmentDefinitionNode>;

const MOST_NAMED = 8;

function placeOf({ loc }: ASTNode, line = loc?.startToken.line): string {
  return loc?.source.name ? `line ${line} of ${loc.source.name}` : `line ${line}`;
}

const spreadsIn = memoize((definition: ExecutableDefinitionNode): string[] => {
  const names: string[] = [];
  graphqlJs().visit(definition, { FragmentSpread: ({ name }) => void names.push(name.value) });
  return names;
});

/** The operation, and then each fragment that it leads to. */
export function withFragments(
  operation: OperationDefinitionNode,
  fragments: Fragments,
): ExecutableDefinitionNode[] {
  const found = new Set<ExecutableDefinitionNode>([operation]);
  for (const definition of found)
    for (const name of spreadsIn(definition)) found.add(fragments.get(name) ?? operation);
  return [...found];
}

/** As they were written, so that comments on variables stay. */
export const textOf = (definitions: ExecutableDefinitionNode[]): string =>
  definitions.map(({ loc }) => loc?.source.body.slice(loc.start, loc.end)).join("\n\n");

/** An operation with no name goes by its first field. */
export const nameOf = (definition: OperationDefinitionNode, fragments: Fragments): string =>
  definition.name?.value ?? selectedIn([definition.selectionSet], { fragments })[0]?.name ?? "";

/** Of a connection, the fields of its items. */
function itemFields(field: Selected, fragments: Fragments, depth = 0): Selected[] {
  const below = selectedIn(setsBelow(field), { fragments });
  const holder = depth < 2 && below.find(({ name }) => /^(nodes?|edges)$/.test(name));
  return holder ? itemFields(holder, fragments, depth + 1) : below;
}

/** A sentence on what it selects. */
export function describeReturned(
  definition: OperationDefinitionNode,
  fragments: Fragments,
): string {
  const roots = selectedIn([definition.selectionSet], { fragments });
  const returned = roots.slice(0, MOST_NAMED).map((root) => {
    const keys = itemFields(root, fragments)
      .map(({ key }) => key)
      .filter((key) => key !== "__typename");
    const more = keys.length > MOST_NAMED ? " and more" : "";
    return (
      root.key + (keys.length > 0 ? ` with ${keys.slice(0, MOST_NAMED).join(", ")}${more}` : "")
    );
  });
  return `It returns ${returned.join("; ")}.`;
}

/** For one with no comment: what the schema says of its field, or else what it selects. */
export function describedByFields(
  definition: OperationDefinitionNode,
  fragments: Fragments,
  schema?: GraphQLSchema,
): string {
  const [root, other] = selectedIn([definition.selectionSet], { fragments });
  const fields = schema?.getRootType(definition.operation)?.getFields();
  const stated = !other && fields?.[root?.name ?? ""]?.description;
  const start = `Runs the GraphQL ${definition.operation} ${nameOf(definition, fragments)}.`;
  return stated || `${start} ${describeReturned(definition, fragments)}`;
}

function byName<Node extends ExecutableDefinitionNode>(
  definitions: Node[],
  name: (node: Node) => string,
  noun: string,
): Result<Map<string, Node>> {
  const { Kind, print } = graphqlJs();
  const found = new Map<string, Node>();
  for (const node of definitions) {
    const first = found.get(name(node)) ?? node;
    // Files often repeat a fragment that they share.
    const isCopy = node.kind === Kind.FRAGMENT_DEFINITION && print(first) === print(node);
    if (first !== node && !isCopy) {
      const places = `${placeOf(first)} and ${placeOf(node)}`;
      return fail(`Two ${noun} are named "${name(node)}", at ${places}. Rename one.`);
    }
    found.set(name(node), first);
  }
  return ok(found);
}

export function writtenOperations(
  definitions: ExecutableDefinitionNode[],
  schema?: GraphQLSchema,
): Result<{ operations: Operation[]; notes: Note[] }> {
  const { Kind, OperationTypeNode } = graphqlJs();
  const fragments = byName(
    definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION),
    ({ name }) => name.value,
    "fragments",
  );
  if (!fragments.ok) return fragments;
  const named = byName(
    definitions.filter((each) => each.kind === Kind.OPERATION_DEFINITION),
    (each) => nameOf(each, fragments.value),
    "operations",
  );
  if (!named.ok) return named;

  const notes: Note[] = [];
  const operations = [...named.value].flatMap(([name, definition]): Operation | [] => {
    const note = (kind: Note["kind"], place: string, message: string): void =>
      void notes.push({ kind, where: `${name}, ${place}`, message });
    if (definition.operation === OperationTypeNode.SUBSCRIPTION) {
      note("skipped", placeOf(definition), SUBSCRIPTION);
      return [];
    }
    const own = withFragments(definition, fragments.value);
    // It still becomes a tool, with that error, so that it can be mended there.
    const [fault] = readDocument({ kind: Kind.DOCUMENT, definitions: own }, schema).faults;
    if (fault) note("changed", placeOf(fault.node ?? definition, fault.at?.line), fault.message);
    const comment = commentOn(definition).replace(/(?<=.)\n(?![\n*-])/g, " ");
    return {
      ...listed(definition.operation, name),
      id: name,
      summary: "",
      description: comment || describedByFields(definition, fragments.value, schema),
      deprecated: false,
      selected: true,
      graphql: { text: () => textOf(own), comment },
    };
  });
  return ok({ operations, notes });
}
