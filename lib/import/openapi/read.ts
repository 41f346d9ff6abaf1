import { fail, ok, type Result } from "../../result.ts";
import { indexReferences } from "../../schema/from-json-schema/references.ts";
import { asList, asObject, asText, isObject } from "../../schema/json.ts";
import type { Json, JsonObject } from "../../schema/types.ts";
import {
  isSendableMethod,
  type AddNote,
  type Description,
  type Operation,
} from "../api/description.ts";
import { parseDocument } from "../sources/document.ts";
import { isSecretVariable } from "../examples/secret-names.ts";
import { firstParagraph } from "../prose.ts";
import type { ImportInput, Note } from "../types.ts";
import { bodyOf, replyOf } from "./content.ts";
import { follow, type OpenApi } from "./document.ts";
import { failureFieldOf } from "./failure-field.ts";
import { inputsOf, parametersOf } from "./parameters.ts";
import { securityReader } from "./security.ts";
import { withServerParts } from "./server-parts.ts";

const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/i;

export function readOpenApi(
  root: JsonObject,
  { path, readFile, address }: ImportInput,
): Result<Description> {
  const stated = asText(root.openapi ?? root.swagger).trim();
  const [, major, minor = "0"] = /^([23])(?:\.(\d+))?(?:\.|$)/.exec(stated) ?? [];
  if (!major) {
    return fail(
      `The description's version is "${stated}". OpenAPI 3.0 to 3.2 and Swagger 2.0 can be read.`,
    );
  }
  const references = indexReferences(root, path ?? "openapi", (other) => {
    const text =
      readFile?.(other) ?? fail("only one file was given; import the folder that holds both");
    const parsed = text.ok ? parseDocument(text.value) : text;
    return parsed.ok ? parsed : fail(parsed.message.replace(/\.$/, ""));
  });
  const api: OpenApi = { root, isSwagger: major === "2", references };

  const server = servedFrom(address, api.isSwagger ? swaggerServer(root) : serverOf(root.servers));

  const notes: Note[] = [];
  const skip =
    (where: string): AddNote =>
    (message) =>
      void notes.push({ kind: "skipped", where, message });
  let statesSecurity = false;
  const security = securityReader(api, () => statesSecurity, skip("Security"));
  const paths = Object.entries(follow(root.paths, api, skip("paths")) ?? {});

  const aboutTags = new Map(
    asList(root.tags).map((tag) => [
      asObject(tag).name,
      firstParagraph(asText(asObject(tag).description)),
    ]),
  );
  const objects: JsonObject[] = [];
  const operations = paths.flatMap(([key, stated]) => {
    const item = key.startsWith("x-") ? {} : (follow(stated, api, skip(key)) ?? {});
    const route = key.startsWith("/") ? key.trim() : `/${key.trim()}`;
    return methodsOf(item).flatMap(([method, value]): Operation[] => {
      const note = skip(`${method} ${route}`);
      if (!isObject(value)) note("It is not an object.");
      else if (!isSendableMethod(method)) {
        note(`Node cannot send a ${method} request.`);
      } else {
        const operation = follow(value, api, note);
        return operation ? [operationOf(method, route, operation, item)] : [];
      }
      return [];
    });
  });

  function operationOf(
    method: string,
    route: string,
    operation: JsonObject,
    item: JsonObject,
  ): Operation {
    objects.push(operation);
    statesSecurity ||= asList(operation.security).length > 0;
    return {
      method,
      path: route,
      operationId: asText(operation.operationId),
      summary: asText(operation.summary ?? item.summary),
      description: asText(operation.description ?? item.description),
      tags: asList(operation.tags).map(asText).filter(Boolean),
      aboutTag: aboutTags.get(asList(operation.tags)[0]),
      deprecated: operation.deprecated === true,
      details(note) {
        const parameters = parametersOf([item.parameters, operation.parameters], api, note);
        const details = {
          server: api.isSwagger
            ? undefined
            : (serverOf(operation.servers) ?? serverOf(item.servers)),
          inputs: inputsOf(parameters, api, note),
          body: bodyOf(operation, parameters, api, note),
          ...security(operation, note),
          ...replyOf(operation, api, parameters),
        };
        return withServerParts(details, server, note);
      },
    };
  }

  if (Object.keys(asObject(root.webhooks)).length > 0) {
    skip("Webhooks")("They are requests that the API sends, not ones that a tool can make.");
  }
  const info = follow(root.info, api, skip("info")) ?? {};
  return ok({
    kind: "openapi",
    label: api.isSwagger ? "Swagger 2.0" : `OpenAPI 3.${minor}`,
    title: asText(info.title).trim(),
    description: asText(info.summary ?? info.description),
    server,
    operations,
    failure: failureFieldOf(objects, api),
    references,
    dialect: api.isSwagger || minor === "0" ? "draft-7" : "2020-12",
    notes,
  });
}

function methodsOf(item: JsonObject): [string, Json][] {
  const standard = Object.entries(item).filter(([key]) => METHOD.test(key));
  const additional = Object.entries(asObject(item.additionalOperations));
  return [...standard, ...additional].map(([method, value]) => [method.toUpperCase(), value]);
}

function serverOf(servers: Json | undefined): string | undefined {
  const { url, variables } = asObject(asList(servers)[0]);
  if (typeof url !== "string") return undefined;
  return url.replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
    const variable = asObject(asObject(variables)[name]);
    const value = variable.default ?? asList(variable.enum)[0];
    return value === undefined || isSecretVariable(name) ? placeholder : asText(value);
  });
}

/**
 * A relative server is on the description's own origin, if the API serves that itself, from the
 * server's path. A copy on a file host must not draw the API's credentials there.
 */
function servedFrom(address: URL | undefined, server = ""): string {
  if (!address || !/^(\/(?!\/)|$)/.test(server)) return server;
  const base = server.replace(/\/$/, "");
  const isOwn = base ? address.pathname.startsWith(`${base}/`) : !address.pathname.includes("/", 1);
  return isOwn ? address.origin + base : server;
}

function swaggerServer({ host, basePath, schemes }: JsonObject): string {
  const path = asText(basePath).replace(/^(?=[^/])/, "/");
  if (!asText(host)) return path;
  const isPlain = asList(schemes).includes("http") && !asList(schemes).includes("https");
  return (
    asText(host)
      .replace(/^(?!\w+:\/\/)/, isPlain ? "http://" : "https://")
      .replace(/\/$/, "") + path
  );
}
