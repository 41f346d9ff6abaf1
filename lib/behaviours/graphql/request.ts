// An operation is sent as an HTTP request, whose body parameters are its variables.
import { connectionOf } from "../../graphql/connection.ts";
import { graphqlJs } from "../../graphql/package.ts";
import { usableSchema } from "../../graphql/schema.ts";
import type { HttpRequest, Parameter, Resource, Tool } from "../../project/types.ts";
import { defined } from "../../schema/json.ts";
import { hasSource, inputsOf } from "../http/request.ts";
import { operationOf } from "./reading.ts";

/** Whether it gives a variable, or a part of one, a fixed value or a setting. */
const isSupplied = (row: Parameter): boolean =>
  row.in === "body" && row.input === undefined && hasSource(row);

const variableOf = ({ name, pointer }: Parameter): string =>
  pointer ? (name.split("/")[1] ?? "") : name;

/** The variables that no caller gives. */
export const suppliedVariables = ({ parameters }: HttpRequest): Set<string> =>
  new Set(parameters.filter((row) => isSupplied(row) && !row.pointer).map(variableOf));

/** The item with the whole of its request: a parameter for each variable, and how it is paged. */
export function withWholeRequest<Item extends Tool | Resource>(item: Item, sdl?: string): Item {
  const operation = operationOf(item);
  if (!item.request || !operation) return item;
  const { apiId, path, baseUrlSetting, security, parameters: own } = item.request;
  const declared = operation.definition.variableDefinitions ?? [];
  const names = new Set(declared.map(({ variable }) => variable.name.value));
  const [inputs, supplied] = [inputsOf(item), suppliedVariables(item.request)];
  const variables = declared.flatMap(({ variable: { name }, type }): Parameter | [] => {
    const input = inputs.find((each) => each.name === name.value);
    if (!input || supplied.has(name.value)) return [];
    // The variables of a URI are text.
    const bigIntegers = "uri" in item && /^Int!?$/.test(graphqlJs().print(type)) ? [[]] : undefined;
    const id = `variable ${name.value}`;
    return defined({ id, in: "body", name: name.value, input: input.id, bigIntegers });
  });
  // Each saved row keeps its place, since problems point at it.
  const rows = own.map((row): Parameter => {
    if (row.in !== "body" || (isSupplied(row) && names.has(variableOf(row)))) return row;
    return { id: row.id, in: "body", name: `unused ${row.id}` };
  });
  const { variable, ...shape } = connectionOf(operation, usableSchema(sdl)) ?? {};
  const request: HttpRequest = defined({
    apiId,
    method: "POST",
    path,
    baseUrlSetting,
    security,
    parameters: [...rows, ...variables],
    bodyType: "application/json",
    paging: "items" in shape ? { by: "cursor", parameter: variable, ...shape } : undefined,
  }) as HttpRequest;
  return { ...item, request };
}
