// A GraphQL operation as a request for an API's `send` or `request`.
import { json } from "./bodies.ts";
import type { ApiRequest } from "../client.ts";
import { ApiError, MAY_HAVE_HAPPENED } from "../reply/failures.ts";
import { isRecord } from "../json.ts";
import { statusOf, type Reply } from "../reply/reply.ts";

/** With no path, the base URL is the endpoint. */
type Options<Name extends string> = Partial<ApiRequest<Name>> & {
  operationName?: string;
  variables?: unknown;
};

const ACCEPT = "application/graphql-response+json, application/json";

/** It only reads, so it is sent again after a failure that may pass. */
export function query<Name extends string = never>(
  document: string,
  options: Options<Name> = {},
): ApiRequest<Name> {
  return operation(document, { label: "The query", readOnly: true, ...options });
}

/** It is sent once. Even a 429 may come from one field, after another has done its work. */
export function mutation<Name extends string = never>(
  document: string,
  options: Options<Name> = {},
): ApiRequest<Name> {
  return operation(document, { label: "The mutation", retries: 0, ...options });
}

function operation<Name extends string>(
  document: string,
  { operationName, variables, headers, ...request }: Options<Name>,
): ApiRequest<Name> {
  return {
    method: "POST",
    path: "",
    headers: { accept: ACCEPT, ...headers },
    body: json({ query: document, operationName, variables }),
    expectsJson: true,
    unwrap: dataOf,
    ...request,
  };
}

/** Errors with no data have thrown by now. Those that came with data stay beside it. */
function dataOf(reply: Reply): Reply {
  const { data, errors } = isRecord(reply.data) ? reply.data : {};
  if (!isRecord(data)) {
    const summary = `The API answered ${statusOf(reply)}, but with no GraphQL data. Check the base URL.`;
    throw new ApiError(summary, reply, reply.isOfWrite ? [MAY_HAVE_HAPPENED] : []);
  }
  const isPartial = Array.isArray(errors) && errors.length > 0;
  return { ...reply, data: isPartial ? { ...data, _errors: errors } : data };
}
