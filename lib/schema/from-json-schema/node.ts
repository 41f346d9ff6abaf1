import { childKeywords, listKeywords, mapKeywords } from "../../runtime/schema/subschemas.ts";
import type { Json, Remarks } from "../types.ts";

/** A schema of any dialect, restated in checked 2020-12 keywords. References make it a graph. */
export type Node = {
  id: number;
  /** Where it is, for notes and to name it: "Pet.tags". */
  label: string;
  /** Whether something refers to it by name. */
  isComponent?: boolean;
  about: About;
  rules: Rules;
};

export type About = Remarks & {
  description?: string;
  default?: Json;
  /** OpenAPI's keyword: null is valid too, whatever the rules say. */
  nullable?: boolean;
  /** Read-only in a request, or write-only in a reply. */
  hidden?: boolean;
  /** What the values of an enum mean. */
  meanings?: Map<Json, string>;
  /** OpenAPI's keyword: the field that names an object's form, and the form for each name. */
  discriminator?: { field: string; mapping: Map<string, () => Node> };
};

export const lowerBounds = [
  "minimum",
  "exclusiveMinimum",
  "minLength",
  "minItems",
  "minProperties",
] as const;
export const upperBounds = [
  "maximum",
  "exclusiveMaximum",
  "maxLength",
  "maxItems",
  "maxProperties",
] as const;
export const numberKeywords = [
  ...lowerBounds,
  ...upperBounds,
  "multipleOf",
  "minContains",
  "maxContains",
] as const;
export { childKeywords, listKeywords, mapKeywords };

type Each<Keys extends readonly string[], Value> = { [Key in Keys[number]]?: Value };

export type Rules = Each<typeof numberKeywords, number> &
  Each<typeof childKeywords, Node> &
  Each<typeof listKeywords, Node[]> &
  Each<typeof mapKeywords, Map<string, Node>> & {
    /** Followed on demand, so that a long chain of references never deepens the stack. */
    ref?: () => Node;
    type?: string[];
    enum?: Json[];
    format?: string;
    pattern?: string;
    uniqueItems?: boolean;
    required?: string[];
    dependentRequired?: Record<string, string[]>;
  };

export type Keyword = keyof Rules;

const keywordsByType: Record<string, Keyword[]> = {
  object: [
    "properties",
    "required",
    "additionalProperties",
    "patternProperties",
    "propertyNames",
    "minProperties",
    "maxProperties",
    "dependentRequired",
    "dependentSchemas",
    "unevaluatedProperties",
  ],
  array: [
    "items",
    "prefixItems",
    "minItems",
    "maxItems",
    "uniqueItems",
    "contains",
    "minContains",
    "maxContains",
    "unevaluatedItems",
  ],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  string: ["minLength", "maxLength", "pattern"],
};

/** The one type of value that a keyword says something about; none for those that apply to all. */
export const typeOfKeyword: ReadonlyMap<Keyword, string> = new Map(
  Object.entries(keywordsByType).flatMap(([type, list]) => list.map((key) => [key, type] as const)),
);

export const keywordsOf = (rules: Rules): Keyword[] => Object.keys(rules) as Keyword[];

export function without(rules: Rules, ...keywords: Keyword[]): Rules {
  const rest: Record<string, unknown> = {};
  for (const key of keywordsOf(rules)) if (!keywords.includes(key)) rest[key] = rules[key];
  return rest;
}

let lastId = 0;

export function makeNode(label: string, rules: Rules = {}, about: About = {}): Node {
  return { id: ++lastId, label, about, rules };
}

export const isNever = (node: Node | undefined): boolean => node?.rules.enum?.length === 0;

export const isAnything = (node: Node | undefined): boolean =>
  !node || keywordsOf(node.rules).length === 0;

export type Dialect = "draft-7" | "2020-12";

export type ReadOptions = {
  /** Draft 4, Swagger and OpenAPI 3.0 count as draft 7: rules beside a `$ref` are ignored. */
  dialect: Dialect;
  /**
   * Reads schemas as the authors of API descriptions mean them: `properties` implies an object,
   * `oneOf` is a plain choice, and fields that do not travel in this direction are left out.
   */
  api?: "request" | "reply";
  /** For one pasted schema. In a whole import, they would crowd the tool list. */
  keepsRemarks?: boolean;
  /** For a handler's input: an object with fields takes other keys only if its schema says so. */
  closesObjects?: boolean;
  prose?: (text: string) => string;
  note: (where: string, message: string) => void;
};
