import { defined } from "../json.ts";
import type { Field, Schema } from "../types.ts";
import type { Context } from "./context.ts";
import { isAnything, isNever, keywordsOf, makeNode, without } from "./node.ts";
import type { Node, Rules } from "./node.ts";

export function objectOf(stated: Rules, context: Context): Schema | undefined {
  const rules = without(stated, "unevaluatedProperties");
  if (stated.unevaluatedProperties) {
    if (rules.anyOf || rules.oneOf || rules.if || rules.dependentSchemas) return undefined;
    rules.additionalProperties ??= stated.unevaluatedProperties;
  }
  const { properties = new Map<string, Node>(), additionalProperties: others } = rules;
  const required = new Set(rules.required);
  // A field must have a name, and one that JavaScript keeps.
  if (["", "__proto__"].some((name) => properties.has(name) || required.has(name)))
    return undefined;
  const fields = [...properties]
    .filter(([, node]) => !context.isHidden(node))
    .map(([name, node]) =>
      fieldOf(name, context.read(node), required.has(name) && !isEndless(node, context)),
    );

  const rest = without(rules, "properties", "required", "additionalProperties");
  const names = rest.propertyNames?.rules;
  if (names?.type?.includes("string") && keywordsOf(names).length === 1) delete rest.propertyNames;
  const undeclared = [...required].filter((name) => !properties.has(name));
  const isClosed = isNever(others) && !rules.patternProperties && undeclared.length === 0;
  if (!isAnything(others) && !isClosed) {
    if (properties.size + required.size + keywordsOf(rest).length === 0 && others) {
      return { type: "record", values: context.read(others) };
    }
    rest.additionalProperties = others;
    if (properties.size > 0) {
      rest.properties = new Map([...properties.keys()].map((name) => [name, makeNode(name)]));
    }
  }
  // Other rules may name more keys.
  const isComplete = !others && fields.length > 0 && keywordsOf(rest).length === 0;
  const isOpen = !(isComplete && context.options.closesObjects);
  return defined({
    type: "object",
    unknownKeys: isClosed ? "strict" : isOpen ? "open" : undefined,
    fields: [...fields, ...undeclared.map((name) => fieldOf(name, { type: "any" }, true))],
    also: keywordsOf(rest).length > 0 ? context.raw(rest) : undefined,
  });
}

/** How far to look for a field that requires itself. Real loops are a few fields long. */
const LONGEST_LOOP = 50;

/** Whether a required field must hold itself, so that no value at all would be valid. */
function isEndless(field: Node, { flatten, isHidden, options }: Context): boolean {
  if (options.api !== "request") return false;
  const reached = new Set([field]);
  for (const node of reached) {
    const { rules, about } = flatten(node) ?? node;
    if (about.nullable || rules.type?.includes("null") || reached.size > LONGEST_LOOP) continue;
    const inner = (rules.required ?? []).flatMap((name) => rules.properties?.get(name) ?? []);
    if (inner.includes(field)) {
      options.note(field.label, "It requires itself without end, so it is optional here.");
      return true;
    }
    for (const next of inner) if (!isHidden(next)) reached.add(next);
  }
  return false;
}

export function fieldOf(name: string, schema: Schema, isRequired: boolean): Field {
  return isRequired ? { id: name, name, schema } : { id: name, name, optional: true, schema };
}
