import {
  bodyKindOf,
  hasSource,
  inputsOf,
  methodOf,
  pathBelowBase,
  pathVariablesOf,
  type RequestInput,
  HTTP_TOKEN,
} from "./request.ts";
import type { HttpRequest, Resource, Tool } from "../../project/types.ts";
import { READING_METHODS, UNSENDABLE_METHODS } from "../../runtime/api/request/request.ts";
import {
  checkBaseUrl,
  checkSecurity,
  type RequestScope,
  unknownSetting,
} from "../../check/server/apis.ts";
import { isAdded } from "./added-inputs.ts";
import { whyNotPaged } from "./paging.ts";
import { followMethod } from "./check-annotations.ts";
import { checkContentType } from "./check-content-type.ts";
import { checkParameters } from "./check-parameters.ts";
import { error, type Problem, setTo, under, warning } from "../../check/problem.ts";

export function checkRequest(item: Tool | Resource, scope: RequestScope): Problem[] {
  const { request } = item;
  if (!request)
    return [
      error(
        "request-missing",
        ["behaviour"],
        `"${item.name}" has no request yet. Choose its API and path.`,
      ),
    ];
  const inputs = inputsOf(item);
  return [
    ...under(
      ["request"],
      [
        ...checkTarget(request, scope),
        ...checkMethod(request),
        ...checkPath(request, inputs, scope),
        ...checkBody(request),
        ...checkContentType(request),
        ...checkParameters(request, inputs),
      ],
    ),
    ...checkUse(item, request, inputs),
    ...("input" in item ? checkPaging(item) : []),
  ];
}

function checkPaging(tool: Tool): Problem[] {
  const fault = whyNotPaged(tool);
  if (!fault) return [];
  const message = `No pages are followed, because ${fault.reason}.`;
  return [warning("paging-unused", ["request", "paging", fault.field], message)];
}

function checkTarget(request: HttpRequest, { apis, settings }: RequestScope): Problem[] {
  const api = apis.find(({ id }) => id === request.apiId);
  if (!api)
    return [
      error(
        "request-api",
        ["apiId"],
        "This request's API is missing or has an error. Choose an API, or fix it.",
      ),
    ];
  return [
    ...(request.baseUrlSetting === undefined ? [] : checkBaseUrl(request.baseUrlSetting, settings)),
    ...checkSecurity(request.security ?? [], api),
    ...request.parameters.flatMap(({ name, setting }, index) =>
      setting === undefined || settings.some(({ id }) => id === setting)
        ? []
        : unknownSetting(["parameters", index, "setting"], `"${name}"`),
    ),
  ];
}

function checkMethod(request: HttpRequest): Problem[] {
  const method = methodOf(request);
  if (!HTTP_TOKEN.test(method))
    return [
      error(
        "request-method",
        ["method"],
        `"${request.method}" is not an HTTP method. Use one such as GET or POST.`,
      ),
    ];
  if (!UNSENDABLE_METHODS.includes(method)) return [];
  return [
    warning(
      "request-method-refused",
      ["method"],
      `Node refuses to send ${method} requests, so every call will fail.`,
    ),
  ];
}

function baseUrlOf(request: HttpRequest, { apis, settings }: RequestScope): string | undefined {
  const id = request.baseUrlSetting ?? apis.find((api) => api.id === request.apiId)?.baseUrlSetting;
  return settings.find((setting) => setting.id === id)?.default;
}

function checkPath(request: HttpRequest, inputs: RequestInput[], scope: RequestScope): Problem[] {
  const { path, parameters } = request;
  if (/^\s*https?:\/\//i.test(path)) {
    const message =
      "The path follows the API's base URL, so it cannot be a whole address. Put the origin in the base URL, or paste the address here in one piece.";
    const rest = pathBelowBase(path.trim(), baseUrlOf(request, scope));
    const fix = rest === undefined ? undefined : setTo("Keep only the path", ["path"], rest);
    return [error("request-path-origin", ["path"], message, fix)];
  }
  return [...new Set(pathVariablesOf(path))].flatMap((name) => {
    const parameter = parameters.find((each) => each.in === "path" && each.name === name);
    if (!parameter || !hasSource(parameter)) {
      return [
        error(
          "request-path-unfilled",
          ["path"],
          `Nothing fills {${name}} in the path. Send an input or a fixed value there.`,
        ),
      ];
    }
    const input = inputs.find(({ id }) => id === parameter.input);
    if (!input?.optional) return [];
    return [
      warning(
        "request-path-optional",
        ["path"],
        `"${input.name}" is optional, but a call without it fails: the path needs {${name}}. Make it required.`,
      ),
    ];
  });
}

function checkBody(request: HttpRequest): Problem[] {
  const kind = bodyKindOf(request);
  const fields = request.parameters.filter((parameter) => parameter.in === "body");
  if (kind && !/^[\w.+*-]+\/[\w.+*-]+(\s*;[ -~]*)?$/.test(request.bodyType ?? "")) {
    return [
      error(
        "request-body-type",
        ["bodyType"],
        `"${request.bodyType}" is not a media type. Use one such as application/json.`,
      ),
    ];
  }
  if (kind === "other" && fields.some(({ name }) => name)) {
    const message = `A body of type ${request.bodyType} has no fields. Send one input as the whole body, or choose JSON or a form.`;
    return [error("request-body-fields", ["bodyType"], message)];
  }
  if (kind || fields.length === 0) return [];
  if (["GET", "HEAD"].includes(methodOf(request))) {
    return [
      warning(
        "request-body-unsent",
        ["method"],
        `A ${methodOf(request)} request has no body, so what goes in the body is not sent. Put it in the query.`,
      ),
    ];
  }
  const fix = setTo("Send JSON", ["bodyType"], "application/json");
  return [
    warning(
      "request-body-unsent",
      ["bodyType"],
      "The request has no body type, so what goes in the body is not sent.",
      fix,
    ),
  ];
}

function checkUse(item: Tool | Resource, request: HttpRequest, inputs: RequestInput[]): Problem[] {
  const used = new Set(
    request.parameters.flatMap(({ input, fileNameInput }) => [input, fileNameInput]),
  );
  const problems = inputs.flatMap(({ id, name }, index) => {
    const path = "uri" in item ? ["uri"] : ["input", "fields", index, "name"];
    return used.has(id) || isAdded({ id })
      ? []
      : [
          warning(
            "input-unsent",
            path,
            `"${name}" is not sent anywhere. Give it a place in the request.`,
          ),
        ];
  });
  const method = methodOf(request);
  // POST is left alone, because many APIs search with it.
  if (
    !READING_METHODS.includes(method) &&
    method !== "POST" &&
    ("uri" in item || item.annotations.readOnly)
  ) {
    const message = `Hosts take this as read-only and may run it without asking, but ${method} changes data.`;
    const fix = "uri" in item ? undefined : followMethod(item, method, true);
    problems.push(warning("request-not-read-only", ["request", "method"], message, fix));
  }
  return problems;
}
