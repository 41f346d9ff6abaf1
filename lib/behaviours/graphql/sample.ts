import { connectionOf } from "../../graphql/connection.ts";
import { outputOf } from "../../graphql/output.ts";
import { usableSchema } from "../../graphql/schema.ts";
import type { Api, Resource, Tool } from "../../project/types.ts";
import { withValue } from "../../runtime/api/reply/paths.ts";
import { sampleOf } from "../../schema/samples/sample.ts";
import { apiOf, readingOf } from "./reading.ts";

/** Own code that was converted from an operation still sends it. */
const sendsOperation = ({ behaviour, code = "" }: Tool | Resource): boolean =>
  behaviour === "graphql" || (behaviour === "code" && code.includes("/runtime/api/graphql.js"));

/** The body of a reply to an item's operation, with all that it selects. A list ends after one page. */
export function sampleAnswer(item: Tool | Resource, apis: readonly Api[]): object | undefined {
  const api = apiOf(item, apis);
  const operation = sendsOperation(item) && readingOf(item, api).operation;
  if (!operation) return undefined;
  const schema = usableSchema(api?.graphql?.schema);
  const shape = outputOf(operation, schema, api?.graphql?.scalars);
  const data = sampleOf(shape, [], { optional: true });
  const connection = connectionOf(operation, schema);
  if (!connection) return { data };
  const { more, next } = connection;
  return { data: more ? withValue(data, more, false) : withValue(data, next, null) };
}
