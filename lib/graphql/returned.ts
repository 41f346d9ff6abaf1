// A schema's root fields, and what each can return.
import type { GraphQLArgument, GraphQLField, GraphQLNamedType, GraphQLSchema } from "graphql";
import { graphqlJs } from "./package.ts";
import { brief } from "./prose.ts";

export type AnyField = GraphQLField<unknown, unknown>;

export type RootField = { kind: "query" | "mutation"; field: AnyField };

/** What can be returned of a type: a field, or under the key "on Name", one of its possible types. */
export type Returnable = { key: string; about: string; type: GraphQLNamedType; field?: AnyField };

/** The fields that say which thing this is and how it stands, the most telling first. */
const TELLING =
  `id identifier number key name title login nameWithOwner slug handle email displayName state status
   success message code field url description createdAt updatedAt`.split(/\s+/);
const MOST_LEAVES = 15;
const MOST_BRIEF_LEAVES = 5;
const MOST_PARTS = 2;
/** A type with no more fields than this, as a mutation's payload, mostly holds others. */
const SMALL = 8;

export const isCurrent = ({ deprecationReason }: AnyField | GraphQLArgument): boolean =>
  typeof deprecationReason !== "string";

export const fieldsOf = (type: GraphQLNamedType): Record<string, AnyField> =>
  graphqlJs().isObjectType(type) || graphqlJs().isInterfaceType(type) ? type.getFields() : {};

export function isConnection(type: GraphQLNamedType): boolean {
  const { pageInfo, nodes, edges } = fieldsOf(type);
  return Boolean(pageInfo && (nodes ?? edges));
}

/** By an id such as "Query.issues". */
export function rootFieldsOf(schema: GraphQLSchema): Map<string, RootField> {
  const roots = [
    ["query", "Query", schema.getQueryType()],
    ["mutation", "Mutation", schema.getMutationType()],
  ] as const;
  return new Map(
    roots.flatMap(([kind, label, type]) =>
      Object.values(type?.getFields() ?? {}).map(
        (field) => [`${label}.${field.name}`, { kind, field }] as const,
      ),
    ),
  );
}

/** `within` is the interface that already offers some of the fields. */
export function returnablesOf(
  schema: GraphQLSchema,
  type: GraphQLNamedType,
  within?: GraphQLNamedType,
): Returnable[] {
  const { getNamedType, isAbstractType, isRequiredArgument } = graphqlJs();
  const shared = within ? fieldsOf(within) : {};
  const fields = Object.values(fieldsOf(type))
    .filter((field) => isCurrent(field) && !field.args.some(isRequiredArgument))
    .filter(({ name }) => !shared[name])
    .map((field) => ({
      key: field.name,
      about: brief(field.description),
      type: getNamedType(field.type),
      field,
    }));
  const possible = isAbstractType(type) ? schema.getPossibleTypes(type) : [];
  return [
    ...fields,
    ...possible.map((each) => ({
      key: `on ${each.name}`,
      about: brief(each.description),
      type: each,
    })),
  ];
}

/** Such as an amount with its currency: one value, though it has a few fields. */
function isCompound({ field, type }: Returnable): boolean {
  const { getNamedType, getNullableType, isLeafType, isListType, isObjectType } = graphqlJs();
  const parts = Object.values(fieldsOf(type));
  const isPart = ({ name, type: own }: AnyField): boolean =>
    name !== "id" && isLeafType(getNamedType(own));
  const isOne = field && !isListType(getNullableType(field.type));
  return Boolean(isOne) && isObjectType(type) && parts.length <= MOST_PARTS && parts.every(isPart);
}

/** Dotted paths of what is worth returning. Of a thing inside another, only what identifies it. */
export function sensiblePaths(
  schema: GraphQLSchema,
  type: GraphQLNamedType,
  depth = 0,
  within?: GraphQLNamedType,
): string[] {
  const { isLeafType } = graphqlJs();
  const all = returnablesOf(schema, type, within);
  const below = ({ key, type: inner, field }: Returnable, at: number): string[] =>
    sensiblePaths(schema, inner, at, field ? undefined : type).map((path) => `${key}.${path}`);
  const named = (among: Returnable[], key: string): Returnable[] =>
    among.filter((each) => each.key === key);

  if (isConnection(type) && depth < 2) {
    const [edges] = named(all, "edges");
    const viaEdges = edges ? named(returnablesOf(schema, edges.type), "node") : [];
    const [items] = [...named(all, "nodes"), ...viaEdges];
    const paths = items ? below(items, depth) : [];
    return [
      ...named(all, "totalCount").map(({ key }) => key),
      ...(items?.key === "node" ? paths.map((path) => `edges.${path}`) : paths),
      // An inner list has no cursor to go on with, but must say that it was cut.
      "pageInfo.hasNextPage",
      ...(depth === 0 ? ["pageInfo.endCursor"] : []),
    ];
  }
  const leaves = all.filter((each) => isLeafType(each.type) && each.key !== "clientMutationId");
  const telling = TELLING.flatMap((key) => named(leaves, key));
  const most = depth === 0 ? MOST_LEAVES : MOST_BRIEF_LEAVES;
  const chosen = leaves.length > most && telling.length > 1 ? telling : [...telling, ...leaves];
  const held = all.filter((each) => !isLeafType(each.type) && !isConnection(each.type));
  // A mutation's payload may also hold the whole query type.
  const isHolder = depth === 0 && (all.length <= SMALL || leaves.length === 0);
  const inner = held.filter((each) =>
    isHolder ? each.type !== schema.getQueryType() : isCompound(each),
  );
  return [
    ...[...new Set(chosen)].slice(0, most).map(({ key }) => key),
    ...inner.slice(0, SMALL).flatMap((each) => below(each, 1)),
  ];
}

/** The paths with one more or one fewer. A new object comes with what identifies it. */
export function withReturned(
  schema: GraphQLSchema,
  root: GraphQLNamedType,
  paths: readonly string[],
  path: string,
  on: boolean,
): string[] {
  if (!on) return paths.filter((each) => !`${each}.`.startsWith(`${path}.`));
  let [type, within] = [root, undefined as GraphQLNamedType | undefined];
  for (const key of path.split(".")) {
    const next = returnablesOf(schema, type).find((each) => each.key === key);
    [type, within] = [next?.type ?? type, next?.field ? undefined : type];
  }
  const inner = sensiblePaths(schema, type, 1, within).map((each) => `${path}.${each}`);
  return [...paths, ...(inner.length > 0 ? inner : [path])];
}
