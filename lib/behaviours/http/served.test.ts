import * as fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { withFilesFolders } from "../../edit/follow/api-options.ts";
import { setAt } from "../../edit/paths.ts";
import { standInSettings } from "../../project/stand-ins.ts";
import { connect, textOf } from "../../testing/connect.ts";
import { importAll, openApi } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { query } from "../../testing/reimports.ts";
import { buildProject, npm, temporaryFolder } from "../../testing/workspace.ts";
import { servedTools } from "../served.ts";
import { convertToOwnCode } from "./convert.ts";

const tenant = query("X-Tenant", undefined, { in: "header", required: true });
const [text, bytes] = [{ type: "string" }, { type: "string", format: "binary" }];
const list = { type: "array", items: { type: "object" } };
const content = (type, schema) => ({ required: true, content: { [type]: { schema } } });
const operation = (operationId, rest, ...parameters) => ({
  operationId,
  summary: `Does ${operationId}`,
  parameters: [tenant, ...parameters],
  ...rest,
});
const replying = (properties) => ({
  responses: { 200: content("application/json", { properties }) },
});
const pets = (id) =>
  operation(id, replying({ data: list, next_cursor: text }), query("cursor"), query("debug"));
const form = {
  required: ["file"],
  properties: { file: bytes, more: { type: "array", items: bytes } },
};
const upload = (id) => operation(id, { requestBody: content("multipart/form-data", form) });

const { project: imported } = importAll(
  openApi({
    "/pets": { get: pets("listPets") },
    "/cats": { get: pets("listCats") },
    "/toys": {
      get: operation("listToys", replying({ toys: list, next_url: text }), query("debug")),
    },
    "/scans": { post: upload("addScan"), get: operation("getScan") },
    "/photos": { post: upload("addPhoto") },
    "/raw": { put: operation("putRaw", { requestBody: content("application/pdf", bytes) }) },
  }),
);
const designed = withFilesFolders(
  setAt(imported, ["apis", 0, "bindings", 1], { in: "query", name: "debug", value: "off" }),
);
const project = ["GET /cats", "POST /photos"].reduce(
  (next, id) => convertToOwnCode(next, id).value,
  designed,
);

let built, api, connection, home, folder;
const call = (id, args = {}) =>
  connection.client.callTool({
    name: project.tools.find((tool) => tool.id === id).name,
    arguments: args,
  });

beforeAll(async () => {
  [built, api, home] = await Promise.all([buildProject(project), mockApi(), temporaryFolder()]);
  folder = join(fs.realpathSync(home.dir), "files");
  fs.mkdirSync(join(folder, "sub"), { recursive: true });
  fs.writeFileSync(join(folder, "sub/a.pdf"), "inside");
  for (const name of ["outside", "files-too"]) fs.writeFileSync(join(home.dir, name), "private");
  fs.symlinkSync(join(home.dir, "files-too"), join(folder, "link.pdf"));
  fs.symlinkSync(home.dir, join(folder, "up"));
  fs.linkSync(join(home.dir, "outside"), join(folder, "hard"));
  const env = { SHOP_BASE_URL: api.url, SHOP_TENANT: "t-1", SHOP_FILES_FOLDER: folder };
  connection = await connect(built.dir, { env });
});
afterAll(async () => {
  for (const each of [connection, api, built, home]) await each?.[Symbol.asyncDispose]();
});

test("the project has no errors, and type-checks", async () => {
  expect(compile(project).errors).toEqual([]);
  await npm(built.dir, "run", "typecheck");
});

test.each(["GET /pets", "GET /cats"])("%s follows pages, with what is bound", async (id) => {
  const page = (ids, next) => ({
    body: { data: ids.map((n) => ({ n, x: 0 })), next_cursor: next },
  });
  api.answer(page([1, 2], "b"), page([3, 4], "c"));
  const { content: blocks } = await call(id, { max_items: 3, keep_fields: ["data.n"] });
  expect(JSON.parse(blocks[0].text)).toEqual({ data: [{ n: 1 }, { n: 2 }, { n: 3 }] });
  expect(blocks[1].text).toMatch(/resume: "1.*:b"/);
  expect(api.requests.at(-1).url).toMatch(/\?cursor=b&debug=off$/);
  expect(api.requests.at(-1).headers["x-tenant"]).toBe("t-1");
  expect((await call(id, { debug: "on" })).isError).toBe(true);
});

test("a link is followed, and cannot change what is bound", async () => {
  api.answer({ body: { toys: [1], next_url: "/toys?p=2&debug=on" } }, { body: { toys: [2] } });
  expect(JSON.parse((await call("GET /toys", { max_items: 9 })).content[0].text).toys).toEqual([
    1, 2,
  ]);
  expect(api.requests.at(-1).url).toBe("/toys?p=2&debug=off");
});

test("an example is reported only where a binding changes its saved request", () => {
  const problemsWith = (args) => {
    const example = { id: "e", name: "e", arguments: args, result: { content: [] } };
    const { problems } = compile(setAt(designed, ["tools", 0, "examples"], [example]));
    return problems.filter(({ code }) => code === "example-arguments").length;
  };
  expect([{ X_Tenant: "t" }, { debug: "off" }, { debug: "on" }].map(problemsWith)).toEqual([
    0, 0, 1,
  ]);
});

describe("files", () => {
  test("a path is listed only while the folder's variable is set", async () => {
    await using unset = await connect(built.dir, { env: { SHOP_FILES_FOLDER: "" } });
    const pathsIn = async ({ client }) =>
      (await client.listTools()).tools
        .flatMap(({ inputSchema }) => Object.keys(inputSchema.properties))
        .filter((name) => name.endsWith("_path"));
    expect(await pathsIn(connection)).toHaveLength(5);
    expect(await pathsIn(unset)).toEqual([]);
    expect(standInSettings(project, true)).not.toHaveProperty("SHOP_FILES_FOLDER");
  });

  test("a Worker has no folder", () => {
    const server = { ...designed.server, transport: "http", deploy: { worker: true } };
    const { problems } = compile({ ...designed, server });
    expect(problems.map(({ code }) => code)).toContain("folder-on-worker");
  });

  test("without a folder there is no input for a path, and base64 says that it is none", () => {
    const { fields } = servedTools(imported).find(({ id }) => id === "PUT /raw").input;
    expect(fields).toMatchObject([{ name: "body" }]);
    expect(fields[0].schema.description).toContain("not a path");
  });

  test.each(["POST /scans", "POST /photos"])("%s uploads files by path", async (id) => {
    api.answer({});
    await call(id, { file_path: "sub/a.pdf", more_path: [join(folder, "sub/a.pdf")] });
    const sent = api.requests.at(-1).body.toString();
    expect(sent.match(/filename="a\.pdf"\r\n.*\r\n\r\ninside\r\n/g)).toHaveLength(2);
  });

  test("a whole body is a file or base64, and never both or neither", async () => {
    await call("PUT /raw", { body: "", body_path: "sub/a.pdf" });
    await call("PUT /raw", { body: btoa("typed") });
    expect(textOf(await call("PUT /raw"))).toContain("Give body, or its path");
    expect(textOf(await call("PUT /raw", { body: "AA==", body_path: "a" }))).toContain("both");
    expect(api.requests.slice(-2).map(({ body }) => String(body))).toEqual(["inside", "typed"]);
  });

  test.each(["../files-too", "link.pdf", "up/files-too", "hard", "sub", ".", "missing"])(
    "%s is not read",
    async (path) => {
      const { length } = api.requests;
      expect((await call("PUT /raw", { body_path: path })).isError).toBe(true);
      expect(api.requests).toHaveLength(length);
    },
  );

  test("a download is saved inside the folder, and overwrites nothing", async () => {
    const body = new Uint8Array(5_000_000);
    const named = (name) => ({
      body,
      headers: {
        "content-type": "application/pdf",
        "content-disposition": `attachment; filename="${name}"`,
      },
    });
    api.answer(named("../.b.pdf"), named("b.pdf"), named("link.pdf"), named(".."));
    for (const name of ["b.pdf", "b-2.pdf", "link-2.pdf", "download.pdf"]) {
      const [link] = (await call("GET /scans")).content;
      const uri = pathToFileURL(join(folder, name)).href;
      expect(link).toEqual({ type: "resource_link", uri, name, mimeType: "application/pdf" });
      expect(fs.statSync(join(folder, name)).size).toBe(body.length);
    }
    expect(fs.readFileSync(join(home.dir, "files-too"), "utf8")).toBe("private");
  });

  test.each([
    ["text/csv", Buffer.from("\uFEFFa,b\r\n")],
    ["text/csv", Buffer.alloc(100_000, 0xe9)],
    ["application/json", Buffer.from(JSON.stringify(Array(20_000).fill(1), null, 1))],
  ])("an attachment of %s is saved byte for byte", async (type, body) => {
    api.answer({ body, headers: { "content-type": type, "content-disposition": "attachment" } });
    const [link] = (await call("GET /scans")).content;
    expect(fs.readFileSync(join(folder, link.name)).equals(body)).toBe(true);
  });
});
