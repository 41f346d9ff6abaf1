import type { ApiPlan, PlannedApi } from "../../plan/apis.ts";
import type { Planned } from "../../plan/registrations.ts";
import { inputsOf, methodOf } from "./request.ts";
import type { HttpRequest, Resource, Tool } from "../../project/types.ts";
import { READING_METHODS } from "../../runtime/api/request/request.ts";
import {
  block,
  call,
  type Code,
  type Entry,
  imported,
  member,
  object,
  text,
  ts,
  value,
} from "../../emit/writers/code.ts";
import { runtime, runtimeType } from "../../emit/runtime-names.ts";
import { securityCode, settingName } from "../../emit/api/api.ts";
import type { Printer } from "../printer.ts";
import { pathInputId } from "./added-inputs.ts";
import { followsPages, replyCode } from "./print-pages.ts";
import { pagingCode } from "./print-paging.ts";
import {
  bodyCode,
  hasIdempotencyKey,
  keptPaths,
  placeCode,
  queryCode,
  type Readers,
} from "./print-parameters.ts";

export const httpPrinter: Printer = {
  tool: (planned, apis) => requestFunction(ts`async function handler`, planned, apis),
  resource: (planned, apis) => requestFunction(ts`async function read`, planned, apis),
};

/** The argument of `send`. `address` is what says where the request goes, and with which credentials. */
type Envelope = (request: HttpRequest, read: Readers, address: Entry[]) => Code;

/**
 * A handler that sends an item's request, from `head` on: "async function name". Its own file and
 * the converted handler hold the same function. `path` is the item's own file.
 */
export function requestFunction(
  head: Code,
  { item, path }: Planned<Tool | Resource>,
  plan: ApiPlan,
  envelope: Envelope = (...parts) => requestCode(item, ...parts),
): Code {
  const contract = (name: string): Code => imported(name, path, "type");
  const api = item.request && plan.apis.get(item.request.apiId);
  if (!item.request || !api) throw new Error(`${item.name} has no request to send.`);

  const isResource = "uri" in item;
  const argument = isResource ? ts`variables` : ts`input`;
  const names = new Map(inputsOf(item).map(({ id, name }) => [id, name]));
  let isRead = false;
  const { filesSetting } = api.item;
  const folder = filesSetting === undefined ? undefined : settingName(filesSetting, plan);
  const read: Readers = {
    input(id) {
      isRead = true;
      return member(argument, names.get(id) ?? "");
    },
    setting: (id) =>
      call(runtime("api/client", "requireSetting"), ts`context`, settingName(id, plan)),
    upload({ input = "", binary, requiredUpload }) {
      if (!folder || !binary || !names.has(pathInputId(input))) return undefined;
      const given = object([
        ["name", text(names.get(input) ?? "")],
        ["content", read.input(input)],
        ["path", read.input(pathInputId(input))],
        ["required", requiredUpload === true && ts`true`],
      ]);
      return ts`await ${call(runtime("api/files", "upload"), given, folder, ts`context`)}`;
    },
  };
  const parts = {
    api: imported(api.constantName, api.path),
    read,
    requestCode: (request: HttpRequest, readers: Readers) =>
      envelope(request, readers, addressOf(request, api, plan, readers)),
  };
  const reply = isResource
    ? ts`await ${call(ts`${parts.api}.send`, parts.requestCode(item.request, read), ts`context`)}`
    : replyCode(item, item.request, parts);

  const parameter = ts`${isRead ? argument : ts`_${argument}`}: ${contract(isResource ? "Variables" : "Input")}`;
  const signature = call(head, parameter, ts`context: ${runtimeType("context", "Context")}`);
  const returns = isResource ? runtimeType("context", "ResourceReply") : contract("Output");
  const convert = runtime(
    "api/results",
    isResource ? "resourceReply" : item.output ? "toolOutput" : "toolReply",
  );
  const paging = isResource ? undefined : pagingCode(item);
  const saved =
    folder && !isResource && !followsPages(item)
      ? ts`await ${call(runtime("api/files", "saveFile"), ts`reply`, folder, ts`context`)}`
      : ts`reply`;
  const result = call(convert, saved, ...(paging ? [paging] : []));
  return ts`${signature}: Promise<${returns}> ${block([ts`const reply = ${reply};`, ts`return ${result};`])}`;
}

function addressOf(request: HttpRequest, api: PlannedApi, plan: ApiPlan, read: Readers): Entry[] {
  const { baseUrlSetting, security } = request;
  return [
    ["baseUrl", baseUrlSetting !== undefined && settingName(baseUrlSetting, plan)],
    ["path", text(request.path.trim())],
    ["params", placeCode("path", request, read)],
    ["query", queryCode(request, read)],
    ["headers", placeCode("header", request, read)],
    ["cookies", placeCode("cookie", request, read)],
    ["security", security && securityCode(security, api)],
  ];
}

function requestCode(
  item: Tool | Resource,
  request: HttpRequest,
  read: Readers,
  address: Entry[],
): Code {
  const method = methodOf(request);
  // The method promises that repeating is safe, but the tool's author knows better.
  const isUnrepeatable =
    "annotations" in item &&
    !item.annotations.readOnly &&
    !item.annotations.idempotent &&
    READING_METHODS.includes(method);
  const kept = keptPaths(request);
  return object([
    ["method", text(method)],
    ...address,
    ["body", bodyCode(request, read)],
    ["keep", kept.length > 0 && value(kept)],
    ["expectsJson", request.expectsJson === true && ts`true`],
    ["idempotent", hasIdempotencyKey(request) ? ts`true` : isUnrepeatable && ts`false`],
  ]);
}
