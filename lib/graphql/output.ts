// The shape of an operation's data, from its selection.
import type {
  GraphQLCompositeType,
  GraphQLField,
  GraphQLObjectType,
  GraphQLSchema,
  SelectionSetNode,
} from "graphql";
import { defined } from "../schema/json.ts";
import type { Field, ObjectSchema, Schema } from "../schema/types.ts";
import type { Operation } from "./operation.ts";
import { graphqlJs } from "./package.ts";
import { brief } from "./prose.ts";
import type { Scalars } from "./scalars.ts";
import { type Selected, selectedIn, setsBelow } from "./selected.ts";
import { leafSchema, wrapped } from "./types.ts";

/** With "keys", an open object's description names what it holds. */
type Detail = { depth: number; prose?: "keys" | "descriptions" };
type Sets = readonly SelectionSetNode[];
/** The types of an interface or union that give the same keys. */
type Variant = { types: GraphQLObjectType[]; selected: Selected[] };

const OPEN: ObjectSchema = { type: "object", unknownKeys: "open", fields: [] };
const MOST_TYPE_NAMES = 12;
/** Fragments that use each other can describe far more fields than their text has. */
const MOST_FIELDS = 3_000;
const DEEPEST = 12;

/** The fullest shape that `fits`: with descriptions, then without, then with open objects below a depth. */
export function outputOf(
  operation: Operation,
  schema: GraphQLSchema | undefined,
  scalars?: Scalars,
  fits: (output: ObjectSchema) => boolean = () => true,
): ObjectSchema {
  const shape = (depth: number, prose?: Detail["prose"]): Shape =>
    shapeOf(operation, schema, scalars, { depth, prose });
  let [depth, best] = [1, shape(1)];
  for (; best.isCut && depth < DEEPEST; depth++) {
    const next = shape(depth + 1);
    if (next.count > MOST_FIELDS || !fits(next.output)) break;
    best = next;
  }
  const { output } = shape(depth, best.isCut ? "keys" : "descriptions");
  return fits(output) ? output : best.output;
}

type Shape = { output: ObjectSchema; isCut: boolean; count: number };

function shapeOf(
  operation: Operation,
  schema: GraphQLSchema | undefined,
  scalars: Scalars | undefined,
  { depth: deepest, prose }: Detail,
): Shape {
  const { isCompositeType, isLeafType } = graphqlJs();
  let [isCut, count] = [false, 0];

  function objectOf(type: GraphQLCompositeType | undefined, sets: Sets, depth: number): Schema {
    if (depth >= deepest || count > MOST_FIELDS) {
      isCut = true;
      return OPEN;
    }
    const options = variantsOf(type, sets, operation, schema).map(
      ({ types, selected }): ObjectSchema => ({
        type: "object",
        fields: selected.map((each) => fieldOf(each, type, types, depth + 1)),
      }),
    );
    return options.length > 1 ? { type: "union", options } : (options[0] ?? OPEN);
  }

  function fieldOf(
    selected: Selected,
    parent: GraphQLCompositeType | undefined,
    types: GraphQLObjectType[],
    depth: number,
  ): Field {
    count++;
    const { key, name, isOptional } = selected;
    const sets = setsBelow(selected);
    const owners = types.length === 1 ? [...types, parent] : [parent, ...types];
    const definition = owners.map((owner) => fieldIn(owner, name)).find(Boolean);
    const own = definition
      ? wrapped(definition.type, (named) =>
          isLeafType(named)
            ? leafSchema(named, scalars)
            : objectOf(isCompositeType(named) ? named : undefined, sets, depth),
        )
      : sets.length > 0
        ? guessedHolder(name, objectOf(undefined, sets, depth))
        : guessedLeaf(name, types);
    const keys = prose === "keys" && depth === deepest ? selectedIn(sets, operation) : [];
    const about = prose === "descriptions" && brief(definition?.description);
    const description =
      keys.length > 0 ? `Has ${keys.map((each) => each.key).join(", ")}.` : about || undefined;
    const optional = isOptional || undefined;
    return defined({ id: key, name: key, optional, schema: defined({ ...own, description }) });
  }

  const { operation: kind, selectionSet } = operation.definition;
  const output = objectOf(schema?.getRootType(kind) ?? undefined, [selectionSet], 0);
  return { output: output as ObjectSchema, isCut, count };
}

const fieldIn = (
  type: GraphQLCompositeType | undefined,
  name: string,
): GraphQLField<unknown, unknown> | undefined =>
  type && !graphqlJs().isUnionType(type) ? type.getFields()[name] : undefined;

function variantsOf(
  type: GraphQLCompositeType | undefined,
  sets: Sets,
  operation: Operation,
  schema?: GraphQLSchema,
): Variant[] {
  const { isAbstractType } = graphqlJs();
  if (!type || !schema) return [{ types: [], selected: selectedIn(sets, operation) }];
  const variants = new Map<string, Variant>();
  for (const possible of isAbstractType(type) ? schema.getPossibleTypes(type) : [type]) {
    const selected = selectedIn(sets, operation, (name) => {
      const condition = schema.getType(name);
      return isAbstractType(condition)
        ? schema.isSubType(condition, possible)
        : condition === possible;
    });
    const places = selected.flatMap(({ nodes }) => nodes.map(({ loc }) => loc?.start)).join();
    const variant = variants.get(places) ?? { types: [], selected };
    variants.set(places, variant);
    variant.types.push(possible);
  }
  return [...variants.values()];
}

// Without a schema only the names that conventions fix say anything, which is enough for a sample.
const guessedHolder = (name: string, items: Schema): Schema =>
  name === "nodes" || name === "edges" ? { type: "array", items } : items;

function guessedLeaf(name: string, types: GraphQLObjectType[]): Schema {
  if (name === "__typename" && types.length > 0 && types.length <= MOST_TYPE_NAMES)
    return { type: "enum", values: types.map((type) => type.name) };
  if (/^(is|has)[A-Z]/.test(name)) return { type: "boolean" };
  return { type: name.endsWith("Count") ? "integer" : "string" };
}
