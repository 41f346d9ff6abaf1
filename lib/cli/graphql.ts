// --schema, for GraphQL operations and for a project that has some.
import { followOperations } from "../behaviours/graphql/follow.ts";
import { effectsOfSchema, withSchema } from "../behaviours/graphql/schema-change.ts";
import { readSchema } from "../graphql/read-schema.ts";
import { fetchAddress } from "../import/sources/fetch.ts";
import { fetchSchema, isEndpoint } from "../import/graphql/fetch.ts";
import { isAddress } from "../import/sources/kinds.ts";
import type { Project } from "../project/types.ts";
import type { Result } from "../result.ts";
import { Failure, printable } from "./failure.ts";
import { readBytes, textOf } from "./read-text.ts";
import type { ImportFlags } from "./reimport.ts";

async function schemaAt(place: string): Promise<Result<string>> {
  if (!isAddress(place)) return readSchema(textOf(readBytes(place), place));
  if (!/\.(json|graphqls?|gql)$/i.test(place) || isEndpoint(place)) return fetchSchema(place);
  const fetched = await fetchAddress(place);
  return fetched.ok ? readSchema(new TextDecoder().decode(fetched.value.bytes)) : fetched;
}

/** As SDL, from a file or an address. */
export async function readGivenSchema(place: string): Promise<string> {
  const schema = await schemaAt(place);
  if (schema.ok) return schema.value;
  throw new Failure(`${isAddress(place) ? "--schema" : place}: ${schema.message}`);
}

/** Whether a schema is given for the operations that a project has, and asks for nothing else. */
export function isOnlyNewerSchema(
  { tools, settings }: Project,
  { all, include, exclude, name, baseUrl }: ImportFlags,
): boolean {
  const isKnown = !baseUrl || settings.some((each) => each.default === baseUrl.replace(/\/$/, ""));
  return tools.some(({ graphql }) => graphql) && isKnown && !(all ?? include ?? exclude ?? name);
}

/** The project with a newer schema for its GraphQL API, and lines on the tools that this affects. */
export function withGivenSchema(
  before: Project,
  sdl: string,
): { project: Project; report: string[] } {
  const users = [...before.tools, ...before.resources].filter(({ graphql }) => graphql);
  const [apiId, other] = new Set(users.map(({ request }) => request?.apiId));
  if (apiId === undefined) throw new Failure("--schema is for a project with GraphQL operations.");
  if (other !== undefined)
    throw new Failure("The project has several GraphQL APIs. Give each its schema in the page.");
  const project = followOperations(before, withSchema(before, apiId, sdl));
  const report = project.tools.flatMap((tool) =>
    effectsOfSchema(tool, before, project).map(({ text, breaks }) =>
      printable(`${breaks ? "BREAKING " : ""}${tool.name}: ${text}`),
    ),
  );
  return { project, report };
}
