import { expect, test } from "vitest";
import { pagingCode } from "../../behaviours/http/print-paging.ts";
import { connect } from "../../testing/connect.ts";
import { importAll, jsonBody, openApi, valueOf } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { buildProject, npm } from "../../testing/workspace.ts";
import { readImport } from "../read.ts";
import { requiresSlash } from "./path.ts";

const replying = (type, schema = {}) => ({
  responses: { 200: { content: { [type]: { schema } } } },
});
const toolOf = (path, method, operation) =>
  importAll(openApi({ [path]: { [method]: operation } })).project.tools[0];

test.each([
  ["post", "/notes", "createNote", "", "adds"],
  ["post", "/lists", "lists_create", "", "adds"],
  ["post", "/teams/{id}/members", "post_teams_id_members", "Add a member", "adds"],
  ["post", "/requests", "createChangeRequest", "", "adds"],
  ["put", "/payments", "createPayments", "Creates payments", "adds"],
  ["put", "/pets/{id}", "createOrUpdatePet", "", "changes"],
  ["put", "/pets/{id}", "updatePet", "", "changes idempotent"],
  ["post", "/contacts", "updateOrCreateContacts", "", "changes"],
  ["post", "/orders/{id}/cancel", "createCancellation", "", "changes"],
  ["post", "/run", "", "", "changes"],
  ["post", "/payments/{id}", "deletePayment", "", "changes unticked"],
  ["post", "/chat.delete", "", "", "changes unticked"],
  ["post", "/v1/jobs:batchDelete", "", "", "changes unticked"],
  ["post", "/tags/off", "untag", "Removes a tag", "changes unticked"],
  ["get", "/user", "deleteUser", "", "changes unticked"],
  ["post", "/x", "list_delete", "", "changes unticked"],
  ["post", "/x", "undoDelete", "", "changes"],
  ["post", "/x", "listCreate", "", "adds"],
  ["post", "/statuses/destroy/{id}.json", "", "", "changes unticked"],
  ["post", "/?Action=DeleteQueue", "", "", "changes unticked"],
  ["put", "/payments", "pay", "Submit a payment", "changes"],
  ["get", "/auth.revoke", "auth_revoke", "Revokes a token", "changes"],
  ["get", "/sms", "sendSms", "Send an SMS", "changes"],
  ["get", "/log", "changeLog", "Change log", "reads idempotent"],
  ["get", "/jobs/{id}", "job", "Status of a delete job", "reads idempotent"],
  ["get", "/delete-jobs", "getDeleteJobs", "", "reads idempotent"],
])("%s %s, %s %s: %s", (method, path, operationId, summary, expected) => {
  const text = JSON.stringify(openApi({ [path]: { [method]: { operationId, summary } } }));
  const [{ selected }] = valueOf(readImport({ text })).summarise().operations;
  const { readOnly, destructive, idempotent } = importAll(text).project.tools[0].annotations;
  const effect = readOnly ? "reads" : destructive ? "changes" : "adds";
  expect(
    [effect, idempotent && "idempotent", !selected && "unticked"].filter(Boolean).join(" "),
  ).toBe(expected);
});

test.each([
  ["/{bucket}/{key+}", "/{bucket}/{key}", "key"],
  ["/v1/{+name}", "/v1/{name}", "name"],
  ["/v1/{parent=shelves/*}/books/{id=*}", "/v1/{parent}/books/{id}", "parent"],
  ["/files/{rest:.*}", "/files/{rest}", "rest"],
  ["/files/*", "/files/{path}", "path"],
  ["/{path}/raw/*", "/{path}/raw/{rest_of_path}", "rest_of_path"],
])("%s spans segments", (stated, path, spanning) => {
  const { request } = toolOf(stated, "get", {});
  expect(request.path).toBe(path);
  expect(request.parameters.filter((it) => it.keepSlashes).map((it) => it.input)).toEqual([
    spanning,
  ]);
});

test.each([
  ["^projects/[^/]+$", true],
  ["^(users|groups)\\/\\w+$", true],
  ["^[^/]+(/[^/]+)+$", true],
  ["^[^/]+$", false],
  ["^[\\w/]+$", false],
  ["^\\w+(/\\w+)?$", false],
  ["^\\d+|a/b$", false],
  ["/^\\w+$/", false],
])("whether %s requires a slash", (pattern, expected) => {
  expect(requiresSlash(pattern)).toBe(expected);
});

test.each([
  ["createPayment", "idempotency_key", "", true],
  ["cancelPaymentByIdempotencyKey", "idempotency_key", "", undefined],
  ["searchEvents", "idempotency_key", "", undefined],
  ["runTask", "ClientToken", "Ensures the idempotency of the request.", true],
  ["runTask", "request_id", "For tracing. It does not make a call idempotent.", undefined],
  ["runTask", "request_id", "", undefined],
])("whether the server makes %s's %s (%#)", (operationId, name, description, expected) => {
  const body = jsonBody({
    properties: { [name]: { type: "string", description } },
    type: "object",
  });
  const [parameter] = toolOf("/a", "post", { operationId, ...body }).request.parameters;
  expect(parameter).toMatchObject({ name });
  expect(parameter.idempotencyKey).toBe(expected);
});

test.each([
  ["image/*", "byte", "text/plain", undefined],
  ["image/png", "byte", "image/png", undefined],
  ["image/*", "binary", "application/octet-stream", true],
  ["application/octet-stream", "byte", "application/octet-stream", true],
])("a body of %s with the format %s", (type, format, bodyType, binary) => {
  const requestBody = { content: { [type]: { schema: { type: "string", format } } } };
  const { request } = toolOf("/a", "put", { requestBody });
  expect([request.bodyType, request.parameters[0].binary]).toEqual([bodyType, binary]);
});

test("the count of things to add is no way to page", () => {
  const parameters = [{ name: "count", in: "query", schema: { type: "integer" } }];
  const pagingOf = (operationId) => pagingCode(toolOf("/a", "post", { operationId, parameters }));
  expect(pagingOf("createVouchers")).toBeUndefined();
  expect(pagingOf("searchVouchers")).toBeDefined();
});

test("a body of AWS's JSON type has fields", () => {
  const schema = { type: "object", properties: { TableName: { type: "string" } } };
  const requestBody = { content: { "application/x-amz-json-1.0": { schema } } };
  expect(toolOf("/", "post", { requestBody }).input.fields[0].name).toBe("TableName");
});

const swagger = (get) => ({
  swagger: "2.0",
  produces: ["application/json"],
  paths: { "/a": { get } },
});
const versioned = "application/json; version=2";
test.each([
  [openApi({ "/a": { get: replying(versioned) } }), `${versioned}, */*;q=0.8`, true],
  [openApi({ "/a": { get: replying("application/json; charset=utf-8") } }), undefined, true],
  [
    swagger({ parameters: [{ name: "Accept", in: "header", default: versioned }] }),
    `${versioned}, */*;q=0.8`,
    true,
  ],
  [swagger({ responses: { 200: { schema: { type: "file" } } } }), undefined, undefined],
  ["curl https://a.example/a -H 'Accept: application/json'", "application/json", true],
  ["curl https://a.example/a -H 'Accept: application/json, */*'", undefined, undefined],
])("what is accepted and expected (%#)", (source, accept, expectsJson) => {
  const { request } = importAll(source).project.tools[0];
  expect([request.accept, request.expectsJson]).toEqual([accept, expectsJson]);
});

test("a flag is a failure field only where it is the API's habit", () => {
  const flagged = (more) => ({
    get: replying("application/json", { properties: { ok: { type: "boolean" }, ...more } }),
  });
  const failureOf = (paths) => importAll(openApi(paths)).project.apis[0].failure;
  const plain = { get: replying("application/json") };
  expect(failureOf({ "/a": flagged({ error: {} }) })).toEqual({ field: "ok" });
  expect(failureOf({ "/a": flagged() })).toBeUndefined();
  expect(failureOf({ "/a": flagged({ error: {} }), "/b": plain, "/c": plain })).toBeUndefined();
});

test("a built server fills in what the description fixes, and makes one key for each call", async () => {
  await using api = await mockApi();
  const header = (name, schema, required) => ({ name, in: "header", schema, required });
  const paths = {
    "/pay": {
      post: {
        operationId: "pay",
        parameters: [
          header("Idempotency-Key", { type: "string", maxLength: 128 }, true),
          header("Shop-Version", { type: "string", default: "3" }),
          header("X-Mode", { type: "string", default: "fast" }),
          { name: "per_page", in: "query", schema: { type: "integer" } },
        ],
        ...jsonBody({ type: "object", properties: { sum: { type: "number" } } }),
        ...replying("text/csv"),
      },
    },
  };
  const { project } = importAll(openApi(paths), { baseUrl: api.url });
  await using workspace = await buildProject(project);
  await using server = await connect(workspace.dir);
  const pay = (args) => server.client.callTool({ name: "shop_pay", arguments: args });

  api.answer({ status: 504, headers: { "retry-after": "0" } }, { body: Array(30_000).fill(1) });
  expect((await pay({ sum: 5 })).content[1].text).toContain("per_page at most");
  await pay({ sum: 5, Shop_Version: "4" });
  const sent = (name) => api.requests.map(({ headers }) => headers[name]);
  const [first, repeat, second] = sent("idempotency-key");
  expect([first.length, repeat, second === first]).toEqual([36, first, false]);
  expect(sent("shop-version")).toEqual(["3", "3", "4"]);
  expect(api.requests[0].headers).not.toHaveProperty("x-mode");
  expect(api.requests[0].headers).toMatchObject({
    accept: "text/csv, */*;q=0.8",
    "user-agent": `shop-mcp-server/${project.server.version}`,
  });
  await expect(npm(workspace.dir, "run", "typecheck")).resolves.not.toContain("error");
});
