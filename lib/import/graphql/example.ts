// A cURL command or a Postman request whose body is one fixed operation, and its variables.
import { fragmentsIn, operationsIn, readOperation } from "../../graphql/operation.ts";
import { graphqlJs } from "../../graphql/package.ts";
import { commentOn } from "../../graphql/prose.ts";
import { keysOfPointer } from "../../schema/pointer.ts";
import type { Input, Operation } from "../api/description.ts";
import { describedByFields, nameOf, textOf, withFragments } from "./written.ts";

const IN_ENVELOPE = /^(query|operationName|\/variables\/.+)$/;

/** Any other request, such as one with a blank or a secret in its query, stays as it is. */
export function asGraphql(
  operation: Operation,
  inputs: Input[],
  clean: (text: string) => string,
): Operation {
  const body = inputs.filter((input) => input.in === "body");
  const [query, chosen] = ["query", "operationName"].map(
    (key) => body.find(({ name }) => name === key)?.value,
  );
  if (typeof query !== "string" || query.includes("{{") || operation.method !== "POST")
    return operation;
  if (!body.every(({ name }) => IN_ENVELOPE.test(name))) return operation;
  const { parse } = graphqlJs();
  let document;
  try {
    document = parse(clean(query));
  } catch {
    return operation;
  }
  const all = operationsIn(document);
  const [definition] = all.filter(({ name }) => all.length === 1 || name?.value === chosen);
  if (!definition) return operation;
  const fragments = new Map(fragmentsIn(document).map((each) => [each.name.value, each]));
  const text = textOf(withFragments(definition, fragments));
  const declared = (definition.variableDefinitions ?? []).map(
    ({ variable }) => variable.name.value,
  );
  const given = body.flatMap(({ name }) => keysOfPointer(name)[1] ?? []);
  if (!readOperation(text).operation || !given.every((name) => declared.includes(name)))
    return operation;

  const name = nameOf(definition, fragments);
  const stated = operation.description || commentOn(definition);
  return {
    ...operation,
    operationId: definition.name ? name : operation.operationId || name,
    formerId: operation.operationId,
    description: stated || describedByFields(definition, fragments),
    graphql: { text: () => text },
  };
}
