import type { FieldNode, InlineFragmentNode, SelectionNode, SelectionSetNode } from "graphql";
import type { Operation } from "./operation.ts";
import { graphqlJs } from "./package.ts";

/** One key of a reply. Several nodes may ask for it, and each adds its own selection. */
export type Selected = { key: string; name: string; nodes: FieldNode[]; isOptional: boolean };

const isConditional = ({ directives = [] }: SelectionNode): boolean =>
  directives.some(({ name }) => name.value === "skip" || name.value === "include");

export const setsBelow = ({ nodes }: Selected): SelectionSetNode[] =>
  nodes.flatMap(({ selectionSet }) => selectionSet ?? []);

/** The keys that some selections ask for, through the fragments whose type `applies`. */
export function selectedIn(
  sets: readonly SelectionSetNode[],
  { fragments }: Pick<Operation, "fragments">,
  applies: (typeName: string) => boolean = () => true,
): Selected[] {
  const { Kind } = graphqlJs();
  const found = new Map<string, Selected>();
  const spread = new Set<string>();
  function collect({ selections }: SelectionSetNode, isInConditional: boolean): void {
    for (const node of selections) {
      const isOptional = isInConditional || isConditional(node);
      if (node.kind === Kind.FIELD) {
        const key = (node.alias ?? node.name).value;
        const known = found.get(key) ?? { key, name: node.name.value, nodes: [], isOptional };
        known.isOptional &&= isOptional;
        if (!known.nodes.includes(node)) known.nodes.push(node);
        found.set(key, known);
        continue;
      }
      let fragment: Pick<InlineFragmentNode, "typeCondition" | "selectionSet"> | undefined;
      if (node.kind === Kind.INLINE_FRAGMENT) fragment = node;
      // Fragments that each spread the next one twice would otherwise take for ever.
      else if (!spread.has(`${isOptional} ${node.name.value}`)) {
        spread.add(`${isOptional} ${node.name.value}`);
        fragment = fragments.get(node.name.value);
      }
      if (fragment && (!fragment.typeCondition || applies(fragment.typeCondition.name.value)))
        collect(fragment.selectionSet, isOptional);
    }
  }
  for (const set of sets) collect(set, false);
  return [...found.values()];
}
