import { introspectionBody, readSchema } from "../../graphql/read-schema.ts";
import { fail, type Result } from "../../result.ts";
import { fetchAddress } from "../sources/fetch.ts";

const INSTEAD =
  "Get the schema's file from the API's makers or from a GraphQL client, and give that.";

/** Whether an address is where operations go, and not a file's. */
export const isEndpoint = (address: string): boolean =>
  /\/(graphql|gql)(\/v\d+|\.json)?\/?$|\/\/(graphql|gql)\.[^/]*\/?$/i.test(
    address.trim().replace(/[?#].*/s, ""),
  );

/** Asks an endpoint for its schema, and gives that as SDL. */
export async function fetchSchema(endpoint: string, authorization = ""): Promise<Result<string>> {
  if (/[^ -~]/.test(authorization.trim()))
    return fail("The Authorization header has a character that no header can hold.");
  const headers = {
    "content-type": "application/json",
    accept: "application/json",
    ...(authorization.trim() && { authorization: authorization.trim() }),
  };
  const init = { method: "POST", headers, body: introspectionBody() };
  const fetched = await fetchAddress(endpoint, init, { instead: INSTEAD });
  if (!fetched.ok) return fetched;
  const text = new TextDecoder().decode(fetched.value.bytes);
  return /^\s*\{/.test(text)
    ? readSchema(text)
    : fail("The reply is no JSON, so this is no GraphQL endpoint.");
}
