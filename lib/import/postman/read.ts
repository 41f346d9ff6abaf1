import { fail, ok, type Result } from "../../result.ts";
import { asList, asObject, asText } from "../../schema/json.ts";
import type { JsonObject } from "../../schema/types.ts";
import { isSendableMethod, type Description } from "../api/description.ts";
import { describeExamples } from "../examples/describe.ts";
import type { Example } from "../examples/example.ts";
import { Secrets } from "../examples/secrets.ts";
import type { Note } from "../types.ts";
import { descriptionOf, exampleOf, ownAuth, type Inherited } from "./request.ts";
import { withVariables } from "./variables.ts";

// Postman's own API wraps the collection.
const collectionIn = (document: JsonObject): JsonObject =>
  asObject(document.collection ?? document);

export function isPostman(document: JsonObject): boolean {
  const { info, item, requests, order, _postman_variable_scope } = collectionIn(document);
  return Boolean((info && item) || (requests && order) || _postman_variable_scope);
}

export function readPostman(document: JsonObject): Result<Description> {
  const collection = collectionIn(document);
  if (!collection.item) {
    const found = collection.requests ? "collection of version 1" : "environment";
    return fail(`This is a Postman ${found}. Export the collection as version 2.1.`);
  }
  const secrets = new Secrets();
  const examples: Example[] = [];
  const notes: Note[] = [];

  function visit(item: JsonObject, outer: Inherited): void {
    const inherited: Inherited = {
      tags: outer.tags,
      auth: ownAuth(item, outer.auth),
      variables: withVariables(outer.variables, item.variable, secrets),
      hasScript: outer.hasScript || hasScript(item),
    };
    if (Array.isArray(item.item)) {
      const tags = [...outer.tags, asText(item.name)].filter(Boolean);
      for (const child of item.item) visit(asObject(child), { ...inherited, tags });
      return;
    }
    const example = exampleOf(item, inherited, secrets);
    const message = faultOf(example);
    if (message)
      notes.push({ kind: "skipped", where: secrets.removeFrom(asText(item.name)), message });
    else examples.push(example);
  }
  visit(collection, { tags: [], auth: {}, variables: new Map(), hasScript: false });

  const info = asObject(collection.info);
  const about = { title: asText(info.name), description: descriptionOf(info.description), notes };
  return ok(
    describeExamples({ kind: "postman", label: "Postman collection", ...about }, examples, secrets),
  );
}

function faultOf({ server, path, method }: Example): string | undefined {
  if (!server && path === "/") return "It has no URL.";
  return isSendableMethod(method) ? undefined : `Node cannot send a ${method} request.`;
}

const hasScript = ({ event }: JsonObject): boolean =>
  asList(event)
    .map(asObject)
    .some(
      ({ listen, script }) =>
        listen === "prerequest" && [asObject(script).exec].flat().map(asText).join("").trim(),
    );
