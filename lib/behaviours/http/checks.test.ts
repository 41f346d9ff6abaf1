import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { convertToOwnCode } from "./convert.ts";
import { apiProject, httpTool } from "../../testing/projects/api-project.ts";

function edited(edit, project = apiProject) {
  const copy = structuredClone(project);
  edit(copy, copy.tools[0].request);
  return compile(copy);
}

const codes = ({ problems }) => problems.map(({ severity, code }) => `${severity} ${code}`);
const add = (parameter) => (_, request) => request.parameters.push({ id: "new", ...parameter });

test.each([
  ["error request-missing", ({ tools }) => delete tools[0].request],
  ["error request-api", (_, request) => (request.apiId = "gone")],
  ["error request-method", (_, request) => (request.method = "PU T")],
  ["error request-path-origin", (_, request) => (request.path = "https://example.com/items/{id}")],
  ["error request-path-unfilled", (_, request) => (request.path += "/{part}")],
  ["error request-body-type", (_, request) => (request.bodyType = "json")],
  ["error request-body-fields", (_, request) => (request.bodyType = "text/plain")],
  ["error credential-unknown", (_, request) => (request.security = [["gone"]])],
  ["error api-setting-unknown", (_, request) => (request.baseUrlSetting = "gone")],
  ["error parameter-input", add({ in: "query", name: "q", input: "gone" })],
  ["error parameter-name", add({ in: "header", name: "X Y", value: 1 })],
  ["error parameter-repeated", add({ in: "body", name: "note", value: 1 })],
  ["error parameter-pointer", add({ in: "query", name: "/a/b", pointer: true, value: 1 })],
  ["error parameter-pointer", add({ in: "body", name: "a/b", pointer: true, value: 1 })],
  [
    "error parameter-pointer",
    (project, request) => {
      add({ in: "body", name: "/a/b", pointer: true, value: 1 })(project, request);
      request.bodyType = "application/x-www-form-urlencoded";
    },
  ],
  ["warning parameter-empty", add({ in: "query", name: "q" })],
  ["warning parameter-secret", add({ in: "header", name: "Authorization", value: "Bearer x" })],
  [
    "warning parameter-connection-header",
    add({ in: "header", name: "Connection", value: "close" }),
  ],
  ["warning parameter-not-in-path", add({ in: "path", name: "other", value: 1 })],
  ["warning parameter-style", add({ in: "query", name: "q", value: 1, style: "matrix" })],
  ["warning request-method-refused", (_, request) => (request.method = "trace")],
  [
    "warning request-body-unsent",
    ({ tools }, request) => {
      request.method = "GET";
      tools[0].annotations.readOnly = true;
    },
  ],
  ["warning request-path-optional", ({ tools }) => (tools[0].input.fields[0].optional = true)],
  ["warning request-not-read-only", ({ tools }) => (tools[0].annotations.readOnly = true)],
  ["warning input-unsent", (_, request) => request.parameters.pop()],
  ["warning credential-not-secret", ({ settings }) => (settings[1].secret = false)],
  ["warning api-base-url", ({ settings }) => (settings[0].default = "/v1")],
])("%s", (code, edit) => {
  const compilation = edited(edit);
  expect(codes(compilation)).toEqual([code]);
  const file = compilation.files.find(({ path }) => path === "src/tools/shop_update_item.ts");
  expect(file?.text().includes("shopApi.send") ?? false).toBe(code.startsWith("warning"));
});

test("an error in a setting leaves out its API, the requests and the own code that need it", () => {
  const project = convertToOwnCode(apiProject, "shop_stock").value;
  const { leftOut, files } = edited(({ settings }) => (settings[1].name = "not a name"), project);
  expect(leftOut.map(({ id }) => id).sort()).toEqual([
    "SHOP_KEY",
    "item",
    "shop",
    "shop_stock",
    "shop_update_item",
    "shop_upload",
  ]);
  expect(files.filter(({ path }) => path.includes("/api"))).toEqual([]);
});

test("own code that imports a renamed API is told the new name", () => {
  const project = convertToOwnCode(apiProject, "shop_stock").value;
  const { problems } = edited(({ apis }) => (apis[0].name = "Store"), project);
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining('"../../apis/store.js"'),
  ]);
});

test.each([
  [40, []],
  [41, ["warning many-tools"]],
  [101, ["warning too-many-tools"]],
])("a list of %i tools gives %j, and nothing in search mode", (count, expected) => {
  const tools = Array.from({ length: count }, (_, index) =>
    httpTool(`shop_get_${index}`, [], { path: `/shelf${index}` }),
  );
  expect(codes(compile({ ...apiProject, tools }))).toEqual(expected);
  expect(
    codes(edited(({ server }) => (server.searchMode = true), { ...apiProject, tools })),
  ).toEqual([]);
});

test("a large input schema is a warning, and only the edited tool's cost is worked out again", () => {
  const [first, ...others] = apiProject.tools;
  const input = { ...first.input, description: "é".repeat(2500) };
  const after = compile({ ...apiProject, tools: [{ ...first, input }, ...others] });
  expect(codes(after)).toEqual(["warning schema-too-large"]);
  expect(after.listingCost.byTool.get("shop_upload")).toBe(
    compile(apiProject).listingCost.byTool.get("shop_upload"),
  );
});
