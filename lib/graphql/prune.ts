// The part of a schema that some operations use: enough to check them and to derive their tools again.
import type { ASTNode, GraphQLNamedType, GraphQLSchema } from "graphql";
import type { Operation } from "./operation.ts";
import { graphqlJs } from "./package.ts";
import { brief } from "./prose.ts";

/** `keeps` says which descriptions are worth their room. */
export function prunedSchema(
  sdl: string,
  schema: GraphQLSchema,
  operations: readonly string[],
  keeps: (description: string) => boolean,
): string {
  const { Kind, parse, print, visit } = graphqlJs();
  const used = namesUsed(schema, operations);
  const isUsed = ({ name }: { name: { value: string } }, ...owners: string[]): boolean =>
    used.has([...owners, name.value].join("."));
  const definitions = parse(sdl, { noLocation: true }).definitions.filter((each) => {
    if (each.kind === Kind.DIRECTIVE_DEFINITION) return isUsed(each, "@");
    return !("name" in each) || !each.name || used.has(each.name.value);
  });
  const owners: string[] = [];
  const pruned = visit<ASTNode>(
    { kind: Kind.DOCUMENT, definitions },
    {
      enter(node, key) {
        if (key === "description" && node.kind === Kind.STRING) {
          const value = brief(node.value);
          if (!keeps(value)) return null;
          return value === node.value ? undefined : { ...node, value };
        }
        if (node.kind === Kind.DIRECTIVE)
          return /^(deprecated|oneOf)$/.test(node.name.value) ? false : null;
        if (node.kind === Kind.NAMED_TYPE) return isUsed(node) ? false : null;
        if (node.kind === Kind.OPERATION_TYPE_DEFINITION) return isUsed(node.type) ? false : null;
        if (node.kind === Kind.FIELD_DEFINITION) return isUsed(node, ...owners) ? undefined : null;
        if ("interfaces" in node) owners[0] = node.name.value;
        return undefined;
      },
    },
  );
  return print(pruned);
}

/** Code generators copy a schema's descriptions into comments. Those on variables describe inputs, and stay. */
export function withoutCopiedComments({ document, definition }: Operation, said: string): string {
  const { TokenKind } = graphqlJs();
  const [from, to] = [definition.loc?.start ?? 0, definition.selectionSet.loc?.start ?? 0];
  const copied = new Set<number>();
  for (let token = document.loc?.startToken.next; token; token = token.next) {
    const { kind, start, line, prev, value } = token;
    if (kind !== TokenKind.COMMENT || prev?.line === line || (start > from && start < to)) continue;
    if (said.includes(value.trim())) copied.add(line);
  }
  const lines = document.loc?.source.body.split(/\r\n?|\n/) ?? [];
  return lines.filter((_, index) => !copied.has(index + 1)).join("\n");
}

/** Types by name, fields as "Type.field", and directives as "@.name". */
function namesUsed(schema: GraphQLSchema, operations: readonly string[]): Set<string> {
  const {
    getNamedType,
    isAbstractType,
    isInputObjectType,
    parse,
    TypeInfo,
    visit,
    visitWithTypeInfo,
  } = graphqlJs();
  const used = new Set<string>();
  function use(type: GraphQLNamedType | null | undefined): void {
    if (!type || used.has(type.name)) return;
    used.add(type.name);
    if (isAbstractType(type)) schema.getPossibleTypes(type).forEach(use);
    if (isInputObjectType(type))
      for (const field of Object.values(type.getFields())) use(getNamedType(field.type));
  }
  use(schema.getQueryType());
  const info = new TypeInfo(schema);
  const visitor = visitWithTypeInfo(info, {
    NamedType: ({ name }) => use(schema.getType(name.value)),
    SelectionSet: () => use(info.getParentType()),
    Field({ name }) {
      const field = info.getFieldDef();
      used.add(`${info.getParentType()?.name}.${name.value}`);
      for (const { type } of field ? [field, ...field.args] : []) use(getNamedType(type));
    },
    Directive({ name }) {
      used.add(`@.${name.value}`);
      for (const { type } of info.getDirective()?.args ?? []) use(getNamedType(type));
    },
  });
  for (const text of operations) {
    try {
      visit(parse(text), visitor);
    } catch {
      // A half-written operation uses nothing yet.
    }
  }
  return used;
}
