import { expect, test } from "vitest";
import { jsonBody, openApi, valueOf } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { afterReimport } from "../../testing/reimports.ts";
import { readAddress } from "./from-address.ts";

const serving = (files) => mockApi(({ url }) => files()[url.split("?")[0]] ?? { status: 404 });
const importFrom = async (address) => valueOf(valueOf(await readAddress(address)).build());
const shop = openApi({ "/pets": { get: {} } });

test("references on the same origin are fetched, and nothing else is", async () => {
  await using other = await mockApi();
  const properties = () => ({
    near: { $ref: "parts/a%20b.yaml#/Near" },
    whole: { $ref: `${api.url}/flag.json` },
    away: { $ref: `${other.url}/away.json` },
    moved: { $ref: "moved.json" },
    shown: { type: "object", example: { $ref: "example.json" } },
  });
  await using api = await serving(() => ({
    "/v1/api.json": {
      body: openApi({ "/pets": { post: jsonBody({ properties: properties() }) } }),
    },
    "/v1/parts/a%20b.yaml": { body: "\uFEFFNear:\r\n  $ref: /number.json\r\n" },
    "/v1/moved.json": { status: 302, headers: { location: other.url } },
    "/number.json": { body: { type: "integer" } },
    "/flag.json": { body: { type: "boolean" } },
  }));
  const { project, notes } = await importFrom(`${api.url}/v1/api.json`);
  const types = project.tools[0].input.fields.map(({ schema }) => schema.type);
  expect(types.slice(0, 4)).toEqual(["integer", "boolean", "any", "any"]);
  expect([api.requests.length, other.requests.length, notes.length]).toEqual([5, 0, 2]);
});

test("the address is remembered, also past an import from a file, unless it holds a secret", async () => {
  await using api = await mockApi({ body: shop });
  const { project } = await importFrom(`${api.url}/api?format=json#top`);
  expect(afterReimport(project, shop).project.imports[0].address).toBe(
    `${api.url}/api?format=json`,
  );
  const secret = await importFrom(`${api.url}/api?token=abc123def456`);
  expect(JSON.stringify(secret)).not.toMatch(/abc123|"address"/);
});

test("a relative server is the description's origin only where the API serves it", async () => {
  await using api = await mockApi({ body: { ...shop, servers: [{ url: "/api/v3" }] } });
  const baseFrom = async (path) => (await importFrom(api.url + path)).project.settings[0].default;
  expect(await baseFrom("/api/v3/openapi.json")).toBe(`${api.url}/api/v3`);
  expect(await baseFrom("/someone/copies/openapi.json")).toBeUndefined();
});

test.each([
  [{ status: 404 }, "answered 404"],
  [{ status: 401 }, "needs a sign-in"],
  [{ body: "<!DOCTYPE html><title>Docs</title>" }, "a web page"],
  [{ body: "{", headers: { "content-length": "99999999" } }, "64 MB"],
])("%j is refused", async (reply, reason) => {
  await using api = await mockApi(reply);
  expect((await readAddress(api.url)).message).toContain(reason);
});
