// Writes an operation for one root field, for people who choose fields and write no GraphQL.
import type { GraphQLNamedType, GraphQLSchema } from "graphql";
import { graphqlJs } from "./package.ts";
import {
  type AnyField,
  fieldsOf,
  isConnection,
  isCurrent,
  returnablesOf,
  type RootField,
  sensiblePaths,
} from "./returned.ts";
import { needsUpload } from "./uploads.ts";

const PAGE_SIZE = 20;

export function operationFor(
  schema: GraphQLSchema,
  { kind, field }: RootField,
  paths = sensiblePaths(schema, graphqlJs().getNamedType(field.type)),
): string {
  const { getNamedType, isRequiredArgument, parse, print } = graphqlJs();
  const type = getNamedType(field.type);
  const isPaged = isConnection(type) && field.args.some(({ name }) => name === "after");
  const offered = field.args.filter(
    (each) =>
      isRequiredArgument(each) ||
      (isCurrent(each) &&
        !needsUpload(each.type) &&
        !(isPaged && /^(before|last)$/.test(each.name))),
  );
  const variables = offered.map(({ name, type: own, astNode }) => {
    const preset = astNode?.defaultValue && print(astNode.defaultValue);
    // Some APIs refuse a connection with no page size.
    const fallback = preset ?? (isPaged && name === "first" ? PAGE_SIZE : undefined);
    return `$${name}: ${String(own)}${fallback === undefined ? "" : ` = ${fallback}`}`;
  });
  const list = (parts: string[]): string => (parts.length > 0 ? `(${parts.join(", ")})` : "");
  const call = field.name + list(offered.map(({ name }) => `${name}: $${name}`));
  const selection = selectionOf(schema, type, paths);
  const text = print(parse(`${kind} ${field.name}${list(variables)} { ${call} ${selection} }`));
  const head = list(variables);
  return head.length > 60 ? text.replace(/\(\$.*\) \{$/m, () => asLines(variables)) : text;
}

const asLines = (variables: string[]): string =>
  `(\n${variables.map((each) => `  ${each}\n`).join("")}) {`;

/** `clashes` tells of a field that a sibling fragment has with another type, which needs an alias. */
function selectionOf(
  schema: GraphQLSchema,
  type: GraphQLNamedType,
  paths: readonly string[],
  clashes: (field: AnyField) => boolean = () => false,
): string {
  const { isAbstractType, isLeafType } = graphqlJs();
  if (isLeafType(type)) return "";
  const inside = (key: string): string[] =>
    paths.flatMap((path) => (path.startsWith(`${key}.`) ? path.slice(key.length + 1) : []));
  const order = [...new Set(paths.map((path) => path.split(".", 1)[0]))];
  const all = returnablesOf(schema, type);
  const chosen = order.flatMap((key) => all.filter((each) => each.key === key));
  const fragments = chosen.filter(({ field }) => !field);
  const differs = ({ name, type: own }: AnyField): boolean =>
    fragments.some(
      (other) =>
        inside(other.key).some((path) => path.split(".", 1)[0] === name) &&
        String(fieldsOf(other.type)[name]?.type) !== String(own),
    );
  const parts = chosen.map(({ key, type: inner, field }) => {
    if (!field) return `... ${key} ${selectionOf(schema, inner, inside(key), differs)}`;
    const alias = clashes(field) ? `${key}Of${type.name}: ` : "";
    const isPaged = isConnection(inner) && field.args.some(({ name }) => name === "first");
    const size = isPaged ? `(first: ${PAGE_SIZE})` : "";
    return `${alias}${key}${size} ${selectionOf(schema, inner, inside(key))}`;
  });
  return `{ ${isAbstractType(type) || parts.length === 0 ? "__typename" : ""} ${parts.join(" ")} }`;
}
