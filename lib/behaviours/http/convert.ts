import { errorsOf } from "../../check/check.ts";
import { uniqueNames } from "../../unique.ts";
import { plan } from "../../plan/plan.ts";
import type { Behaviour, Project, Resource, Tool } from "../../project/types.ts";
import { fail, ok, type Result } from "../../result.ts";
import { identifier, ts } from "../../emit/writers/code.ts";
import { HEADER } from "../../emit/registrations/handlers.ts";
import { module } from "../../emit/writers/module.ts";
import { operationFunction } from "../graphql/print.ts";
import { outputOf } from "../output.ts";
import { requestFunction } from "./print.ts";

/** What the handler's module may import, and so cannot call its function. */
const IMPORTED =
  "bytes chooseFields crypto document file followLinks followPages form int64 json merged multipart mutation query resourceReply saveFile styled text toolOutput toolReply unlessEmpty upload wholeQuery";

const writers: Partial<Record<Behaviour, typeof operationFunction>> = {
  http: requestFunction,
  graphql: operationFunction,
};

/** The project with one tool's or resource's request written as own code, which behaves as the request did. */
export function convertToOwnCode(project: Project, id: string): Result<Project> {
  const { tools, resources, apiPlan, leftOut } = plan(project, errorsOf(project));
  const planned = [...tools, ...resources].find(({ item }) => item.id === id);
  const problem = leftOut.find((each) => each.id === id)?.reason;
  if (!planned && problem) return fail(`Fix this before converting: ${problem}`);
  const write = planned && writers[planned.item.behaviour];
  if (!write) return fail("Only a request to an API can be converted to own code.");

  const unique = uniqueNames();
  for (const name of IMPORTED.split(" ")) unique(name);
  for (const { constantName } of apiPlan.apis.values()) unique(constantName);
  const head = ts`export default async function ${identifier(unique(planned.handlerName))}`;
  const handler = write(head, planned, apiPlan);
  const code = module(planned.handlerPath, handler, "handler", id, HEADER).text();

  const converted = <Item extends Tool | Resource>(saved: Item): Item => {
    if (saved.id !== id) return saved;
    // The code reads the inputs that the server offered, so those are now the tool's own.
    const item = planned.item as Item;
    // Own code is held to its output schema, so the schema becomes the lenient one that was listed.
    const output = "input" in item ? outputOf(item) : undefined;
    return { ...item, behaviour: "code", code, ...(output && { output }) };
  };
  return ok({
    ...project,
    tools: project.tools.map(converted),
    resources: project.resources.map(converted),
  });
}
