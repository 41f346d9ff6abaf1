import { annotationsFor } from "../../project/effects.ts";
import type { Tool } from "../../project/types.ts";
import type { SchemaReader } from "../../schema/from-json-schema/reader.ts";
import type { References } from "../../schema/from-json-schema/references.ts";
import { defined } from "../../schema/json.ts";
import { wordingOf, type AddNote, type Operation, type Scheme, withUrls } from "./description.ts";
import { outputOf } from "./output.ts";
import { requestOf, type RequestContext } from "./request.ts";
import { searchTextOf } from "./search-text.ts";
import { withoutCredentialInputs } from "./security.ts";
import type { Servers } from "./servers.ts";
import type { ToolText } from "./tool-texts.ts";

export type ToolContext = RequestContext & {
  apiId: string;
  servers: Servers;
  references: References;
  /** There when output schemas are asked for. */
  replyReader?: SchemaReader;
};

export function toolOf(
  { id, name, description, rest }: Pick<Tool, "id" | "name"> & ToolText,
  operation: Operation,
  context: ToolContext,
  note: AddNote,
): Tool {
  const { method } = operation;
  const { apiId, servers, settings, replyReader } = context;
  const details = withoutCredentialInputs(operation.details(note), note);
  const annotations = annotationsFor(method, wordingOf(operation));
  const about = { label: name, readOnly: annotations.readOnly };
  const { input, sample, request } = requestOf(operation, details, about, context, note);
  const credentialOf = (scheme: Scheme): string =>
    settings.credential(withUrls(scheme, (url) => servers.tokenUrl(url, note)));

  return defined({
    id,
    name,
    title: "",
    description,
    searchText: searchTextOf(
      operation,
      { shown: description, rest, reply: annotations.readOnly ? details.reply : undefined },
      context.references,
    ),
    annotations,
    input,
    sample,
    output: replyReader && details.reply ? outputOf(details.reply, name, replyReader) : undefined,
    behaviour: "http",
    request: defined({
      apiId,
      method,
      baseUrlSetting: servers.settingFor(details.server, note),
      ...request,
      accept: details.accept,
      expectsJson: details.expectsJson,
      security: details.security.map((schemes) => [...new Set(schemes.map(credentialOf))]),
    }),
  });
}
