// GraphQL files as a description: their written operations, or else their schema's root fields.
import type { DefinitionNode, ExecutableDefinitionNode, GraphQLSchema } from "graphql";
import { faultOf, withLine } from "../../graphql/faults.ts";
import { graphqlJs } from "../../graphql/package.ts";
import { readSchema } from "../../graphql/read-schema.ts";
import { rootFieldsOf } from "../../graphql/returned.ts";
import { operationFor } from "../../graphql/root-fields.ts";
import { usableSchema } from "../../graphql/schema.ts";
import { needsUpload, NO_UPLOADS } from "../../graphql/uploads.ts";
import { fail, ok, type Result } from "../../result.ts";
import { indexReferences } from "../../schema/from-json-schema/references.ts";
import type { Description, Operation } from "../api/description.ts";
import { withoutFence } from "../sources/document.ts";
import type { Note } from "../types.ts";
import type { GraphqlFile } from "./import-lines.ts";
import { listed } from "./listed.ts";
import { writtenOperations } from "./written.ts";

const GENERIC_NAME =
  /\b(schema|operations?|quer(y|ies)|mutations?|documents?|generated|graphql|gql|introspection|ops|types?|typedefs|index|docs?)\b/gi;

const sourceOf = ({ loc }: DefinitionNode): string =>
  loc?.source.body.slice(loc.start, loc.end) ?? "";

/** `given` is a schema that takes the place of any among the files. */
export function readGraphql(
  files: readonly GraphqlFile[],
  { schema: given, endpoint = "" }: { schema?: string; endpoint?: string },
): Result<Description> {
  const { isExecutableDefinitionNode, Kind, parse, Source } = graphqlJs();
  const written: ExecutableDefinitionNode[] = [];
  const [sdl, json]: [string[], string[]] = [[], []];
  for (const { path, text: raw, isImported } of files) {
    const name = files.length > 1 ? path : "";
    const text = withoutFence(raw.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
    try {
      if (/^\s*\{\s*"/.test(text)) json.push(text);
      else if (text.replace(/#.*/g, "").trim()) {
        const { definitions } = parse(Object.assign(new Source(text), { name }));
        const types = definitions.filter((each) => !isExecutableDefinitionNode(each));
        const own = definitions.filter(isExecutableDefinitionNode);
        written.push(...own.filter(({ kind }) => !isImported || kind === Kind.FRAGMENT_DEFINITION));
        if (types.length === definitions.length) sdl.push(text);
        else sdl.push(...types.map(sourceOf));
      }
    } catch (error) {
      return fail(`${name && `${name}: `}${withLine(faultOf(error))}`);
    }
  }
  const own = given ?? (sdl.length > 0 ? sdl.join("\n\n") : json[0]);
  const text = own === undefined ? undefined : readSchema(own);
  if (text?.ok === false) return fail(`The schema cannot be read. ${text.message}`);
  const schema = usableSchema(text?.value);

  const hasOperations = written.length > 0 || !schema;
  const found = hasOperations ? writtenOperations(written, schema) : ok(rootOperations(schema));
  if (!found.ok) return found;
  const [only, other] = files.filter(({ isImported }) => !isImported);
  const stem = other ? "" : /[^/]*?(?=(\.\w+)?$)/.exec(only?.path ?? "")?.[0];
  return ok({
    kind: hasOperations ? "graphql" : "graphql-schema",
    label: hasOperations ? "GraphQL" : "GraphQL schema",
    // The host names the service better than a file does.
    title: /^https?:\/\/[^/]*\.[a-z]/i.test(endpoint)
      ? ""
      : (stem ?? "")
          .replace(/[\W_]+/g, " ")
          .replace(GENERIC_NAME, "")
          .trim(),
    description: "",
    server: endpoint,
    graphqlSchema: text?.value,
    ...found.value,
    references: indexReferences(null),
    dialect: "2020-12",
  });
}

function rootOperations(schema: GraphQLSchema): { operations: Operation[]; notes: Note[] } {
  const notes: Note[] = [];
  const operations = [...rootFieldsOf(schema)].flatMap(([id, root]): Operation | [] => {
    const { name, args, description, deprecationReason } = root.field;
    if (args.some((each) => graphqlJs().isRequiredArgument(each) && needsUpload(each.type))) {
      notes.push({ kind: "skipped", where: id, message: NO_UPLOADS });
      return [];
    }
    const deprecated = typeof deprecationReason === "string";
    return {
      ...listed(root.kind, name),
      id,
      summary: description ? "" : `Runs the GraphQL ${root.kind} ${name}.`,
      description: description ?? "",
      deprecated,
      selected: root.kind === "query" && !deprecated,
      graphql: { text: () => operationFor(schema, root) },
    };
  });
  return { operations, notes };
}
