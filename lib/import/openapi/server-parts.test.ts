import { expect, test } from "vitest";
import { importAll, openApi } from "../../testing/imports.ts";

const on = (url, get = {}, rest = {}) =>
  openApi({ "/a": { get } }, { servers: [{ url }], ...rest });
const secretsOf = ({ settings }) => settings.filter(({ secret }) => secret).map(({ name }) => name);

test.each([
  ["https://shop.test/v1/?api_key=madeup", ["SHOP_API_KEY_QUERY"]],
  ["https://shop.test/v1?code=madeup0123456789ab#madeup", ["SHOP_CODE_QUERY"]],
  ["https://ada:madeup@shop.test/v1", ["SHOP_BASIC_USERNAME", "SHOP_BASIC_PASSWORD"]],
  ["//ada:madeup#?@shop.test/v1", ["SHOP_BASIC_USERNAME", "SHOP_BASIC_PASSWORD"]],
  ["https://shop.test/v1?madeup0123456789ab", []],
])("the secret in the server %s is dropped", (url, names) => {
  const imported = importAll(on(url));
  expect(JSON.stringify(imported)).not.toContain("madeup");
  expect(imported.project.settings[0].default).toBe("https://shop.test/v1");
  expect(secretsOf(imported.project)).toEqual(names);
});

test("the rest of a server's query is sent as it is", () => {
  const { project } = importAll(on("https://shop.test?from=a@b.test&key=madeup"));
  expect(project.settings[0].default).toBe("https://shop.test");
  expect(project.tools[0].request.parameters).toMatchObject([{ name: "from", value: "a@b.test" }]);
  expect(project.apis[0].credentials).toMatchObject([{ in: "query", key: "key" }]);
});

test("a declared key is asked for once, and another host's key is its own", () => {
  const components = { securitySchemes: { main: { type: "apiKey", in: "query", name: "key" } } };
  const url = "https://shop.test?key=madeup";
  const declared = importAll(on(url, { security: [{ main: [] }] }, { components }));
  expect(secretsOf(declared.project)).toEqual(["SHOP_MAIN"]);
  const other = importAll(on(url, { servers: [{ url: "https://files.test?key=madeup" }] }));
  expect(JSON.stringify(other)).not.toContain("madeup");
  expect(secretsOf(other.project)).toEqual(["SHOP_FILES_TEST_KEY_QUERY"]);
});

test.each(["https://shop.test?key=madeup", "https://ada:madeup@shop.test"])(
  "the chosen base URL %s is refused",
  (baseUrl) => expect(() => importAll(on("/"), { baseUrl })).toThrow("no password or query"),
);
