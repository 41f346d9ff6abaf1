// What OpenAPI's discriminator says of an object's forms, restated as plain rules.
import type { Merger } from "./merge.ts";
import { makeNode, type About, type Node } from "./node.ts";

/** An option, with the values of the tag that select it, unless it lists its own. */
export function tagged(option: Node, { discriminator }: About, merger: Merger): Node {
  if (!discriminator) return option;
  const { field, mapping } = discriminator;
  const { flatten, unwrap, both } = merger;
  const own = flatten(option)?.rules.properties?.get(field);
  const listed = own && flatten(own)?.rules.enum;
  const { target, about } = unwrap(option);
  const tags = [...mapping.keys()].filter((tag) => {
    const form = mapping.get(tag)?.();
    return form && unwrap(form).target === target;
  });
  if (listed && (listed.length <= tags.length || !tags.some((tag) => listed.includes(tag)))) {
    return option;
  }
  if (tags.length === 0 && !target.isComponent) return option;
  // With no mapping the tag is the schema's name. Many APIs mean otherwise, so that is only a hint.
  const tag =
    tags.length > 0
      ? makeNode(field, { enum: tags })
      : makeNode(field, {}, { description: `Usually "${target.label}".` });
  const rules = {
    properties: new Map([[field, tag]]),
    ...(tags.length > 0 && { required: [field] }),
  };
  return both(option, makeNode(target.label, rules, about));
}

/** A parent that lists its children only in its mapping stands for any of them. */
export function subtypesOf(parent: Node, { flatten }: Merger): Node | undefined {
  const { discriminator } = parent.about;
  const rules = discriminator && flatten(parent)?.rules;
  if (!rules || rules.oneOf || rules.anyOf || discriminator.mapping.size === 0) return undefined;
  const children = new Set(Array.from(discriminator.mapping.values(), (form) => form()));
  // The mapping need not name every child, so the parent's own rules stay one of the choices.
  const anyOf = [...children, makeNode(parent.label, rules)];
  return makeNode(parent.label, { anyOf }, { discriminator });
}
