// A tool's input from its variables. Input types reach thousands of fields, so they are listed level
// by level while there is room. The rest stays an open object, which the API checks.
import type { GraphQLLeafType } from "graphql";
import { defined } from "../schema/json.ts";
import type { Field, ObjectSchema, Schema } from "../schema/types.ts";
import { graphqlJs } from "./package.ts";
import type { Scalars } from "./scalars.ts";
import { leafSchema, listedBytes, wrapped } from "./types.ts";
import { type Value, valuesIn } from "./variables.ts";

export type InputChoices = {
  scalars?: Scalars;
  /** Dotted paths. Below a variable that is among them, these are listed, whatever they cost. */
  listed?: readonly string[];
  /** The most bytes to list. Variables and required fields are listed even beyond it. */
  room: number;
};

/** How much is listed of one value. */
type Entry = {
  value: Value;
  path: string;
  isPicked: boolean;
  isDescribed: boolean;
  /** Whether its description names all the fields that are not listed, or only the first few. */
  namesAll: boolean;
  inside: Entry[];
};

const FEW_NAMES = 10;
/** Required fields can lead back to their own type through a list. */
const DEEPEST_REQUIRED = 5;

export function inputOf(variables: Value[], choices: InputChoices): ObjectSchema {
  const { scalars, room } = choices;
  const picks = new Set(choices.listed);
  const objectOf = (entries: Entry[]): ObjectSchema => ({
    type: "object",
    fields: entries.map((entry) => fieldOf(entry, scalars)),
  });
  const cost = (entry: Entry): number => listedBytes(objectOf([entry]), "input");

  function entryOf(value: Value, path: string, isPicked: boolean, depth = 0): Entry {
    const inside = valuesIn(value).flatMap((each) => {
      const own = `${path}.${each.name}`;
      const isListed = picks.has(own) || (each.isRequired && depth < DEEPEST_REQUIRED);
      return isListed ? entryOf(each, own, isPicked, depth + 1) : [];
    });
    return { value, path, isPicked, isDescribed: false, namesAll: false, inside };
  }

  const roots = variables.map((value) => entryOf(value, value.name, picks.has(value.name)));
  let used = listedBytes(objectOf(roots), "input");
  function tryTo(entry: Entry, change: Partial<Entry>): boolean {
    const more = cost({ ...entry, ...change }) - cost(entry);
    if (used + more > room) return false;
    used += more;
    Object.assign(entry, change);
    return true;
  }
  function listAll(entry: Entry): boolean {
    const inside = valuesIn(entry.value)
      .filter(({ isDeprecated, isRequired }) => isRequired || !isDeprecated)
      .map((each) => entryOf(each, `${entry.path}.${each.name}`, false));
    return tryTo(entry, { inside });
  }

  for (let level = roots; level.length > 0; level = level.flatMap(({ inside }) => inside)) {
    const neededFirst = level.toSorted((a, b) => +b.value.isRequired - +a.value.isRequired);
    for (const entry of neededFirst) if (entry.value.about) tryTo(entry, { isDescribed: true });
    for (const entry of neededFirst.filter((each) => unlistedIn(each).length > 0))
      if (!entry.isPicked && !listAll(entry)) tryTo(entry, { namesAll: true });
  }
  return objectOf(roots);
}

function unlistedIn({ value, inside }: Entry): Value[] {
  const listed = new Set(inside.map((entry) => entry.value));
  return valuesIn(value).filter((each) => !listed.has(each) && !each.isDeprecated);
}

function fieldOf(entry: Entry, scalars?: Scalars): Field {
  const { name, type, isRequired, default: statedDefault, about } = entry.value;
  const schema = wrapped(type, (named): Schema => {
    if (!graphqlJs().isInputObjectType(named)) return leafSchema(named as GraphQLLeafType, scalars);
    return defined({
      type: "object",
      unknownKeys: entry.inside.length < valuesIn(entry.value).length ? "open" : undefined,
      fields: entry.inside.map((each) => fieldOf(each, scalars)),
      also: named.isOneOf ? { minProperties: 1, maxProperties: 1 } : undefined,
    });
  });
  const description = [entry.isDescribed && about, hintFor(entry)].filter(Boolean).join(" ");
  return defined({
    id: name,
    name,
    optional: !isRequired || undefined,
    schema: defined({ ...schema, description: description || undefined, statedDefault }),
  });
}

const namesOf = (values: Value[], most = Infinity): string =>
  values
    .slice(0, most)
    .map(({ name }) => name)
    .join(", ") + (values.length > most ? ", …" : "");

/** What the schema of the field cannot show: a custom scalar's name, or the fields left unlisted. */
function hintFor(entry: Entry): string {
  const { getNamedType, isScalarType, isSpecifiedScalarType } = graphqlJs();
  const named = getNamedType(entry.value.type);
  if (isScalarType(named)) return isSpecifiedScalarType(named) ? "" : `(${named.name})`;
  const unlisted = unlistedIn(entry);
  if (unlisted.length === 0) return "";
  const start = entry.inside.length > 0 ? "Also takes" : "Takes";
  if (!entry.namesAll) return `${start} ${namesOf(unlisted, FEW_NAMES)}.`.replace("….", "…");
  return `${start} ${namesOf(unlisted)}.${patternOf(unlisted)}`;
}

/** In a filter most fields are comparators, so the commonest of them shows how to write the rest. */
function patternOf(values: Value[]): string {
  const plain = values.filter((each) => {
    const inner = valuesIn(each);
    return inner.length > 0 && inner.every((one) => valuesIn(one).length === 0);
  });
  const count = ({ type }: Value): number => plain.filter((each) => each.type === type).length;
  const [commonest] = plain.toSorted((a, b) => count(b) - count(a));
  if (!commonest) return "";
  return ` For example, ${commonest.name} is an object of ${namesOf(valuesIn(commonest), FEW_NAMES)}.`;
}
