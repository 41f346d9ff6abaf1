import type { Node, TSEnumDeclaration } from "@babel/types";
import { isObject } from "../json.ts";
import type { Json, JsonObject } from "../types.ts";
import { keyName, Unreadable, withoutTypes } from "./source.ts";

/** Follows constants to the expression that they stand for. */
export type Follow = (node: Node) => Node;

const NUMBER_CONSTANTS: JsonObject = {
  MAX_SAFE_INTEGER: Number.MAX_SAFE_INTEGER,
  MIN_SAFE_INTEGER: Number.MIN_SAFE_INTEGER,
};

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "**": (a, b) => a ** b,
};

/** The JSON value of an expression that is made of literals and constants. */
export function valueOf(expression: Node, follow: Follow): Json {
  const node = follow(expression);
  const value = evaluate(node, (inner) => valueOf(inner, follow));
  if (value === undefined || (typeof value === "number" && !Number.isFinite(value)))
    throw new Unreadable(expression, "This value is only known when the code runs.");
  return value;
}

function evaluate(node: Node, read: (node: Node) => Json): Json | undefined {
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return node.value;
    case "NullLiteral":
      return null;
    case "TemplateLiteral": {
      const values = node.expressions.map(read);
      if (values.some((value) => typeof value === "object")) return undefined;
      const texts = values as (string | number | boolean)[];
      return node.quasis.map(({ value }, at) => `${value.cooked}${texts[at] ?? ""}`).join("");
    }
    case "UnaryExpression": {
      const operand = read(node.argument);
      return node.operator === "-" && typeof operand === "number" ? 0 - operand : undefined;
    }
    case "BinaryExpression": {
      const [left, right] = [read(node.left), read(node.right)];
      if (typeof left === "number" && typeof right === "number")
        return ARITHMETIC[node.operator]?.(left, right);
      const isText = node.operator === "+" && typeof left !== "object" && typeof right !== "object";
      return isText ? `${left}${right}` : undefined;
    }
    case "ArrayExpression":
      return node.elements.flatMap((element) => {
        if (element?.type === "SpreadElement") return read(element.argument);
        return [element && read(element)];
      });
    case "ObjectExpression":
      return Object.fromEntries(
        node.properties.flatMap((property): [string, Json][] => {
          if (property.type === "SpreadElement")
            return Object.entries(read(property.argument) ?? {});
          const value = property.type === "ObjectProperty" ? property.value : property;
          return [[keyName(property.key, property.computed), read(value)]];
        }),
      );
    case "MemberExpression": {
      const base = withoutTypes(node.object);
      const isNumber = base.type === "Identifier" && base.name === "Number";
      const owner = isNumber ? NUMBER_CONSTANTS : read(base);
      const key = keyName(node.property, node.computed);
      return isObject(owner) && Object.hasOwn(owner, key) ? owner[key] : undefined;
    }
    case "TSEnumDeclaration":
      return enumObject(node, read);
    default:
      return undefined;
  }
}

function enumObject({ members }: TSEnumDeclaration, read: (node: Node) => Json): JsonObject {
  let last: Json = -1;
  return Object.fromEntries(
    members.map(({ id, initializer }) => {
      last = initializer ? read(initializer) : Number(last) + 1;
      return [keyName(id), last];
    }),
  );
}
