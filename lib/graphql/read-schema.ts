// A schema as people have it, in SDL or as an introspection result, becomes the SDL that a project saves.
import type { DocumentNode, IntrospectionQuery } from "graphql";
import { limits } from "../limits.ts";
import { FILE_TOO_LARGE } from "../project/load/load.ts";
import { parseJson, withoutByteOrderMark } from "../project/load/parse-json.ts";
import { fail, ok, type Result } from "../result.ts";
import { asList, asObject, asText } from "../schema/json.ts";
import { faultOf, withLine } from "./faults.ts";
import { graphqlJs } from "./package.ts";
import { schemaOf } from "./schema.ts";

/** The body of the request that asks an endpoint for its schema. */
export const introspectionBody = (): string =>
  JSON.stringify({ query: graphqlJs().getIntrospectionQuery() });

const resultIn = (json: unknown): object => asObject(asObject(json).data ?? json);

export const isIntrospection = (json: unknown): boolean => "__schema" in resultIn(json);

export function readSchema(fileText: string): Result<string> {
  const { parse } = graphqlJs();
  if (fileText.length > limits.fileBytes) return fail(FILE_TOO_LARGE);
  const text = withoutByteOrderMark(fileText).replace(/\r\n?/g, "\n");
  try {
    const sdl = /^\s*\{\s*"/.test(text) ? fromIntrospection(text) : ok(text);
    if (!sdl.ok) return sdl;
    const built = schemaOf(sdl.value);
    return built.ok ? sdl : fail(whyUnusable(parse(sdl.value)) ?? built.message);
  } catch (error) {
    return fail(withLine(faultOf(error)));
  }
}

function fromIntrospection(text: string): Result<string> {
  const { buildClientSchema, printSchema } = graphqlJs();
  const json = parseJson(text);
  if (!json.ok) return json;
  if (isIntrospection(json.value))
    return ok(printSchema(buildClientSchema(resultIn(json.value) as IntrospectionQuery)));
  const [error] = asList(asObject(json.value).errors);
  const reason = asText(asObject(error).message).slice(0, 300);
  return fail(
    reason
      ? `The API refused to give its schema: ${reason}`
      : 'This JSON is no introspection result: it has no "__schema".',
  );
}

/** The library names a type that is missing, but not the line that uses it. */
function whyUnusable(document: DocumentNode): string | undefined {
  const { Kind, specifiedScalarTypes, visit } = graphqlJs();
  const { definitions } = document;
  if (definitions.some(({ kind }) => kind === Kind.OPERATION_DEFINITION))
    return "This holds operations. A schema defines types, starting with type Query.";
  const known = new Set([
    ...specifiedScalarTypes.map(({ name }) => name),
    ...definitions.flatMap((each) => ("name" in each && each.name?.value) || []),
  ]);
  let found: string | undefined;
  visit(document, {
    NamedType({ name, loc }) {
      if (known.has(name.value)) return;
      found ??= withLine({ message: `Unknown type "${name.value}".`, at: loc?.startToken });
    },
  });
  return found;
}
