import { isIntrospection } from "../graphql/read-schema.ts";
import { limits } from "../limits.ts";
import { FILE_TOO_LARGE } from "../project/load/load.ts";
import { withoutByteOrderMark } from "../project/load/parse-json.ts";
import { fail, ok, type Result } from "../result.ts";
import { asObject } from "../schema/json.ts";
import type { JsonObject } from "../schema/types.ts";
import type { Description } from "./api/description.ts";
import { importOf } from "./api/import.ts";
import { isCurl, readCurl, refusalOfSnippet } from "./curl/read.ts";
import { parseDocument, withoutFence } from "./sources/document.ts";
import { type GraphqlFile, withImportedFiles } from "./graphql/import-lines.ts";
import { readGraphql } from "./graphql/read.ts";
import { isGraphql } from "./graphql/sniff.ts";
import { isAddress } from "./sources/kinds.ts";
import { readOpenApi } from "./openapi/read.ts";
import { isPostman, readPostman } from "./postman/read.ts";
import { tooManyOperations } from "./refusals.ts";
import { isToolList } from "./tool-list/entries.ts";
import { readToolList } from "./tool-list/read.ts";
import type { Import, ImportInput } from "./types.ts";

export const NOT_A_DESCRIPTION =
  "This is no API description. Give an OpenAPI or Swagger file, a GraphQL schema or operations, a Postman collection, a cURL command or an MCP tool list.";

/** Recognises the kind of description from its content, and reads it. */
export function readImport(input: ImportInput): Result<Import> {
  const { text } = input;
  if (text.length > limits.fileBytes) return fail(FILE_TOO_LARGE);
  if (isCurl(text)) return asImport(readCurl(text));
  if (isAddress(text)) {
    return fail(
      "This is an address, and nothing is fetched unasked. Choose Fetch in the page, or give it to the command in place of the file.",
    );
  }

  if (isGraphql(withoutFence(withoutByteOrderMark(text)), input.path)) {
    const { files, notes } = withImportedFiles({ path: input.path ?? "", text }, input.readFile);
    const read = readGraphql(files, input.graphql ?? {});
    return asImport(read.ok ? ok({ ...read.value, notes: [...notes, ...read.value.notes] }) : read);
  }

  const parsed = parseDocument(text);
  if (!parsed.ok) {
    const refusal = refusalOfSnippet(text);
    if (refusal) return fail(refusal);
    // A syntax error only helps when the text was meant as a description.
    const isMeant = /^\s*([{[]|\/\/)|\b(openapi|swagger)["']?\s*:/.test(text);
    return isMeant || !parsed.message.startsWith("Not valid") ? parsed : fail(NOT_A_DESCRIPTION);
  }
  const document = asObject(parsed.value);
  if ("openapi" in document || "swagger" in document) return asImport(readOpenApi(document, input));
  if (isPostman(document)) return asImport(readPostman(document));
  if (isIntrospection(document))
    return readGraphqlImport([{ path: input.path ?? "", text }], input.graphql);
  if (isToolList(parsed.value)) return readToolList(parsed.value, input.path);
  return fail(refusalOfSnippet(text) ?? whyUnknown(document));
}

export const readGraphqlImport = (
  files: GraphqlFile[],
  given: ImportInput["graphql"] = {},
): Result<Import> => asImport(readGraphql(files, given));

function asImport(description: Result<Description>): Result<Import> {
  if (!description.ok) return description;
  const { label, operations, notes } = description.value;
  const refusal = tooManyOperations(operations.length);
  if (refusal) return refusal;
  if (operations.length === 0) {
    const reasons = notes.slice(0, 3).map(({ where, message }) => ` ${where}: ${message}`);
    return fail(`This ${label} file has no operations to make tools from.${reasons.join("")}`);
  }
  return ok(importOf(description.value));
}

function whyUnknown(document: JsonObject): string {
  if ("swaggerVersion" in document) return "Swagger 1 is too old. Convert it to 2.0 or later.";
  if ("paths" in document)
    return 'The description does not say its version. Add "openapi": "3.1.0" or the like.';
  if ("jsonrpc" in document) return "This JSON-RPC message is not the result of a list request.";
  return NOT_A_DESCRIPTION;
}
