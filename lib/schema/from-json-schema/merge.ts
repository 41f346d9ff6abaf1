import { limits } from "../../limits.ts";
import { canonical } from "../json.ts";
import { isAnything, keywordsOf, lowerBounds, makeNode, upperBounds, without } from "./node.ts";
import type { About, Keyword, Node, ReadOptions, Rules } from "./node.ts";

export type Merger = {
  /** The node with its `$ref` and `allOf` merged in, or undefined when that would change it. */
  flatten: (node: Node) => Node | undefined;
  /** What a node stands for when it only wraps another, and what the wrappers say about it. */
  unwrap: (node: Node) => { target: Node; about: About };
  both: (first: Node, second: Node) => Node;
};

// Keywords that read their neighbours, and so cannot meet those of another schema.
const neighbours: [Keyword[], Keyword[]][] = [
  [["additionalProperties"], ["properties", "patternProperties"]],
  [["unevaluatedProperties"], ["properties", "patternProperties", "additionalProperties"]],
  [["unevaluatedItems", "items"], ["prefixItems"]],
  [["unevaluatedItems"], ["items", "contains"]],
  [
    ["unevaluatedProperties", "unevaluatedItems"],
    ["anyOf", "oneOf", "if", "dependentSchemas"],
  ],
  [["if"], ["then", "else"]],
  [["contains"], ["minContains", "maxContains"]],
];

export function merger({ api }: ReadOptions): Merger {
  const flattened = new Map<Node, Node | undefined>();
  const intersections = new Map<string, Node>();
  const members = new Map<Node, Node[]>();

  // One node for each set of members, so that merging recursive schemas comes to an end.
  function both(first: Node, second: Node): Node {
    const all = [...new Set([first, second].flatMap((node) => members.get(node) ?? [node]))];
    if (all.length === 1) return first;
    const key = all.map(({ id }) => id).sort((a, b) => a - b);
    const node = intersections.get(key.join()) ?? makeNode(second.label, { allOf: all });
    intersections.set(key.join(), node);
    members.set(node, all);
    return node;
  }

  function collect(node: Node, parts: Set<Node>, seen: Set<Node>, depth = 0): boolean {
    if (seen.has(node)) return true;
    seen.add(node);
    const isWhole =
      depth < limits.nesting &&
      wrapped(node).every((inner) => collect(inner, parts, seen, depth + 1));
    parts.add(node);
    return isWhole;
  }

  function flatten(node: Node): Node | undefined {
    if (!isWrapper(node)) return node;
    if (!flattened.has(node)) flattened.set(node, mergeParts(node));
    return flattened.get(node);
  }

  function mergeParts(node: Node): Node | undefined {
    const parts = new Set<Node>();
    if (!collect(node, parts, new Set())) return undefined;
    let rules: Rules | undefined = {};
    const about: About = {};
    for (const part of parts) {
      const own = without(part.rules, "ref", "allOf");
      // A parent that lists its children: being one of them settles that choice.
      for (const key of ["anyOf", "oneOf"] as const) {
        if (api && own[key]?.some((option) => parts.has(option.rules.ref?.() ?? option))) {
          delete own[key];
        }
      }
      if (!api && wrapped(part).length > 0 && clash(own, rules)) return undefined;
      rules = merge(rules, own);
      if (!rules) return undefined;
      Object.assign(about, part.about);
    }
    if (!node.about.nullable) delete about.nullable;
    return makeNode(node.label, rules, about);
  }

  function merge(first: Rules, second: Rules): Rules | undefined {
    if (!api && (clash(first, second) || clash(second, first))) return undefined;
    const merged: Record<string, unknown> = { ...first, ...second };
    for (const keyword of keywordsOf(second)) {
      if (first[keyword] === undefined || first[keyword] === second[keyword]) continue;
      merged[keyword] = combine(keyword, first, second);
      if (merged[keyword] === undefined) return undefined;
    }
    return merged;
  }

  function combine(keyword: Keyword, first: Rules, second: Rules): unknown {
    const values = [first[keyword], second[keyword]];
    if (lowerBounds.some((bound) => bound === keyword)) return Math.max(...values.map(Number));
    if (upperBounds.some((bound) => bound === keyword)) return Math.min(...values.map(Number));
    // Where parts of a description contradict each other, the later one is meant to override.
    const orOverride = (common: unknown[]): unknown =>
      common.length > 0 ? common : api ? second[keyword] : undefined;
    switch (keyword) {
      case "type":
        return orOverride(commonTypes(first.type ?? [], second.type ?? []));
      case "enum": {
        const allowed = new Set(first.enum?.map(canonical));
        return orOverride(second.enum?.filter((value) => allowed.has(canonical(value))) ?? []);
      }
      case "format":
        return second.format;
      case "required":
        return [...new Set([first.required, second.required].flat())];
      case "items":
      case "additionalProperties":
      case "propertyNames":
        return first[keyword] && second[keyword] && both(first[keyword], second[keyword]);
      case "properties": {
        const properties = new Map(first.properties);
        for (const [name, node] of second.properties ?? []) {
          properties.set(name, both(properties.get(name) ?? node, node));
        }
        return properties;
      }
      default:
        return undefined;
    }
  }

  function unwrap(node: Node): { target: Node; about: About } {
    if (!isWrapper(node)) return { target: node, about: {} };
    let [target, about] = [node, {} as About];
    for (const seen = new Set<Node>(); !seen.has(target);) {
      seen.add(target);
      const inner = wrapped(target);
      const [only, ...others] = inner.filter((part) => !isAnything(part));
      if (!only || others.length > 0 || !addsNothing(target.rules, only)) break;
      const remarks = inner.filter((part) => part !== only).map((part) => part.about);
      about = Object.assign({}, ...remarks, target.about, about) as About;
      target = only;
    }
    return { target, about };
  }

  function addsNothing(rules: Rules, inner: Node): boolean {
    const own = keywordsOf(without(rules, "ref", "allOf"));
    if (own.some((keyword) => keyword !== "type")) return false;
    return !rules.type || !!flatten(inner)?.rules.type?.every((type) => rules.type?.includes(type));
  }

  return { flatten, unwrap, both };
}

const isWrapper = ({ rules }: Node): boolean => Boolean(rules.ref ?? rules.allOf);

const wrapped = ({ rules }: Node): Node[] => [
  ...(rules.ref ? [rules.ref()] : []),
  ...(rules.allOf ?? []),
];

const clash = (first: Rules, second: Rules): boolean =>
  neighbours.some(
    ([readers, read]) => readers.some((key) => key in first) && read.some((key) => key in second),
  );

function commonTypes(first: string[], second: string[]): string[] {
  const allows = (list: string[], type: string): boolean =>
    list.includes(type) || (type === "integer" && list.includes("number"));
  return [...new Set([...first, ...second])].filter(
    (type) => allows(first, type) && allows(second, type),
  );
}
