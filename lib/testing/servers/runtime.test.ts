import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { exampleProject } from "../../project/starters/example.ts";
import type { Project, Prompt, Resource, Target, Tool } from "../../project/types.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { fields } from "../projects/items.ts";
import { buildProject, npm, type Workspace } from "../workspace.ts";

const handler = (body: string, before = "") =>
  `import type { Context } from "../../runtime/context.js";\n${before}\nexport default async (input: any, context: Context): Promise<any> => { ${body} };\n`;

const tool = (name: string, code: string, rest: Partial<Tool> = {}): Tool => ({
  ...exampleProject.tools[0]!,
  id: name,
  name,
  input: { type: "object", fields: [] },
  output: undefined,
  code,
  ...rest,
});

const resource = (name: string, uri: string, rest: Partial<Resource>): Resource => ({
  ...exampleProject.resources[0]!,
  id: name,
  name,
  uri,
  behaviour: "code",
  ...rest,
});

const prompt = (name: string, rest: Partial<Prompt>): Prompt => ({
  ...exampleProject.prompts[0]!,
  id: name,
  name,
  arguments: [],
  ...rest,
});

const { output } = exampleProject.tools[0]!;

const project = (target: Target): Project => ({
  ...exampleProject,
  server: { ...exampleProject.server, target },
  settings: [
    { id: "key", name: "SHOP_KEY", description: "", required: true, secret: true },
    {
      id: "region",
      name: "REGION",
      description: "",
      required: false,
      secret: false,
      default: "eu",
    },
  ],
  tools: [
    tool(
      "noisy",
      handler(
        'console.log("from log"); process.stdout.write("raw"); void Promise.reject(new Error("stray")); return "ok";',
      ),
    ),
    tool(
      "careless",
      handler(
        "console.log(context.settings.SHOP_KEY); setTimeout(() => { throw new Error(`late ${context.settings.SHOP_KEY}`); }, 50);",
      ),
    ),
    tool(
      "key_length",
      handler("return [context.settings.SHOP_KEY.length, context.settings.REGION];"),
    ),
    tool(
      "leaky",
      handler(
        'await context.log("info", { key: context.settings.SHOP_KEY }); throw new Error(`bad ${context.settings.SHOP_KEY}`);',
      ),
    ),
    tool(
      "circular",
      handler(
        'const loop: any = { name: "loop" }; loop.self = loop; await context.log("info", loop); setTimeout(() => { void context.log("info", loop); void Promise.reject(loop); }); if (input.fails) throw loop; return input.gives ? { token: "kept-inside", loop } : "logged";',
      ),
      { input: fields({ "fails?": { type: "boolean" }, "gives?": { type: "boolean" } }) },
    ),
    tool("unloadable", handler("", 'throw new Error("no database");')),
    tool("extra_keys", handler('return { status: "pending", password: "x" };'), { output }),
    tool("wrong_output", handler('return { status: "lost" };'), { output }),
    tool("fixed", "", { behaviour: "fixed", reply: '{ "status": "pending" }', output }),
    tool("huge", handler('return "x".repeat(100_000);')),
    tool(
      "image",
      handler('return { content: [{ type: "image", data: "AAAA", mimeType: "image/png" }] };'),
    ),
    tool(
      "slow",
      handler("await context.progress(1, 2); setInterval(() => {}, 1000); return 'done';"),
    ),
  ],
  resources: [
    resource("search", "find://{topic}{?limit,constructor}", { code: handler("return input;") }),
    resource("logo", "file:///logo.png", {
      mimeType: "image/png",
      code: handler("return new Uint8Array([1, 2, 3]);"),
    }),
    resource("unlistable", "broken://{id}", {
      browsable: true,
      listCode: 'export default (): never => { throw new Error("down"); };',
    }),
  ],
  prompts: [
    prompt("plain", {}),
    prompt("coded", {
      behaviour: "code",
      code: handler('return [{ role: "assistant", content: "Hello" }];'),
    }),
  ],
});

const INITIALIZE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "test", version: "1" },
};
const message = (id: number, method: string, params: object) =>
  JSON.stringify({ jsonrpc: "2.0", id, method, params });

/** With node:http, because fetch does not let a caller set Host. */
async function post(url: URL, body: string, headers = {}, method = "POST") {
  const sent = request(url, {
    method,
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
  });
  const [response] = await once(sent.end(method === "POST" ? body : undefined), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

describe.each(sdkTargets)("a server on %s", (target) => {
  let built: Workspace;
  beforeAll(async () => {
    built = await buildProject(project(target));
  });
  afterAll(() => built[Symbol.asyncDispose]());

  test("type-checks, and its own tests stay green with handlers that fail", async () => {
    expect(compile(project(target)).leftOut).toEqual([]);
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/fail 0\b/);
  });

  test("masks secrets in what a handler prints, and in a crash", async () => {
    await using connection = await connect(built.dir, { env: { SHOP_KEY: "s3cret/key" } });
    await connection.client.callTool({ name: "careless" });
    await expect
      .poll(() => connection.stderr(), { timeout: 10_000 })
      .toMatch(/^\[secret\]\n[^]*late \[secret\]/);
  });

  test("survives what handlers print, forget and throw", async () => {
    await using connection = await connect(built.dir, { env: { SHOP_KEY: "s3cret/key" } });
    const call = (name: string) => connection.client.callTool({ name });
    expect(textOf(await call("noisy"))).toBe("ok");
    expect(await call("unloadable")).toMatchObject({
      isError: true,
      content: [{ text: "no database" }],
    });
    expect(await call("leaky")).toMatchObject({
      isError: true,
      content: [{ text: "bad [secret]" }],
    });
    await expect
      .poll(() => connection.stderr())
      .toMatch(/from log\nraw[^]*stray[^]*"key":"\[secret\]"/);
    expect(connection.stderr()).not.toContain("s3cret");
  });

  test("turns values into results", async () => {
    await using connection = await connect(built.dir);
    const call = (name: string) => connection.client.callTool({ name });
    await connection.client.listTools();
    const pending = {
      structuredContent: { status: "pending" },
      content: [{ text: '{"status":"pending"}' }],
    };
    expect(await call("extra_keys")).toMatchObject(pending);
    expect(await call("fixed")).toMatchObject(pending);
    expect(await call("wrong_output")).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("status") }],
    });
    expect((await call("image")).content).toEqual([
      { type: "image", data: "AAAA", mimeType: "image/png" },
    ]);
    expect(textOf(await call("huge"))).toMatch(/^x{40000}\n\[Cut to the first 40000 of 100000/);
  });

  test.each<Record<string, string>>([{}, { SHOP_KEY: "" }, { SHOP_KEY: "${SHOP_KEY}" }])(
    "with %j, names the missing setting and still serves",
    async (env) => {
      await using connection = await connect(built.dir, { env });
      expect((await connection.client.listTools()).tools).toHaveLength(12);
      expect(await connection.client.callTool({ name: "key_length" })).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining("SHOP_KEY") }],
      });
      expect(textOf(await connection.client.callTool({ name: "noisy" }))).toBe("ok");
      expect(connection.stderr()).toContain("SHOP_KEY is missing");
    },
  );

  test("reads .env as Windows saves it, from another working directory, behind the host's own values", async () => {
    await writeFile(
      join(built.dir, ".env"),
      "\ufeffSHOP_KEY=abcd\r\n\r\n# a comment\r\nREGION=us\r\n",
    );
    await using connection = await connect(built.dir, {
      env: { SHOP_KEY: "${SHOP_KEY}", REGION: "asia" },
    });
    const result = await connection.client.callTool({ name: "key_length" });
    await rm(join(built.dir, ".env"));
    expect(textOf(result)).toBe('[4,"asia"]');
  });

  test("reads templates, bytes and prompts without arguments", async () => {
    await using connection = await connect(built.dir);
    const { client } = connection;
    const read = async (uri: string) => (await client.readResource({ uri })).contents[0] as any;
    expect(JSON.parse((await read("find://a%2Fb")).text)).toEqual({ topic: "a/b" });
    expect((await read("find://a?constructor=%2525&limit=2")).text).toBe(
      '{"topic":"a","constructor":"%25","limit":"2"}',
    );
    await expect(read("find://%zz")).rejects.toThrow("{topic} has broken percent-encoding");
    expect(await read("file:///logo.png")).toEqual({
      uri: "file:///logo.png",
      mimeType: "image/png",
      blob: "AQID",
    });
    expect((await client.listResources()).resources).toMatchObject([{ name: "logo" }]);
    expect((await client.getPrompt({ name: "plain" })).messages).toHaveLength(1);
    expect((await client.getPrompt({ name: "coded" })).messages).toEqual([
      { role: "assistant", content: { type: "text", text: "Hello" } },
    ]);
  });

  test("answers what is in flight when stdin ends, then exits although a timer runs", async () => {
    const child = spawn(process.execPath, [join(built.dir, "dist/index.js")]);
    child.stdin.end(
      `${message(1, "initialize", INITIALIZE)}\n${message(2, "tools/call", { name: "slow" })}\n`,
    );
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ id: 1 }, { id: 2, result: { content: [{ text: "done" }] } }]);
    expect(code).toBe(0);
  });

  test("logs and throws a value that contains itself, and goes on", async () => {
    await using connection = await connect(built.dir);
    const call = (args) => connection.client.callTool({ name: "circular", arguments: args });
    expect(textOf(await call({ fails: true }))).toMatch(/name: 'loop', self: \[Circular/);
    await expect.poll(() => connection.stderr()).toContain("Unhandled rejection");
    expect(textOf(await call({}))).toBe("logged");
    const returned = await call({ gives: true });
    expect([returned.isError, textOf(returned).includes("kept-inside")]).toEqual([true, false]);
  });

  test("answers a line of 11 MB, and the next with nobody reading stderr", async () => {
    const child = spawn(process.execPath, [join(built.dir, "dist/index.js")]);
    child.stderr.destroy();
    const huge = { name: "noisy", arguments: { text: "é".repeat(5_500_000) } };
    const lines = [
      message(1, "initialize", INITIALIZE),
      message(2, "tools/call", huge),
      message(3, "tools/call", { name: "noisy" }),
    ];
    child.stdin.end(`${lines.join("\r\n")}\n`);
    const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    const replies = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(replies.sort((a, b) => a.id - b.id)).toMatchObject([
      { id: 1 },
      {
        "sdk-1": { id: 2, error: { message: expect.stringContaining("over 10 MB") } },
        "sdk-2": { id: 2, result: { content: [{ text: expect.stringContaining('"text"') }] } },
      }[target],
      { id: 3, result: { content: [{ text: "ok" }] } },
    ]);
    expect(code).toBe(0);
  });

  test("serves stateless HTTP on loopback, as plain JSON unless progress is asked for", async () => {
    await using server = await serveHttp(built.dir);
    expect(server.url.hostname).toBe("127.0.0.1");
    const opened = await post(server.url, message(1, "initialize", INITIALIZE));
    expect(opened.headers).not.toHaveProperty("mcp-session-id");
    const plain = await post(server.url, message(2, "tools/call", { name: "slow" }));
    expect(plain.headers["content-type"]).toContain("application/json");
    const streamed = await post(
      server.url,
      message(3, "tools/call", { name: "slow", _meta: { progressToken: 0 } }),
    );
    expect(streamed.body).toMatch(/notifications\/progress[^]*"done"/);
  });

  test("refuses foreign hosts and origins and bad requests, then serves the next one", async () => {
    await using server = await serveHttp(built.dir, {
      ALLOWED_HOSTS: "MCP.example.test",
      ALLOWED_ORIGINS: "https://app.example.test/",
    });
    const list = message(1, "tools/list", {});
    const status = async (...args: [body: string, headers?: object, method?: string]) =>
      (await post(server.url, ...args)).status;
    expect(await status(list, { host: "other.example.test" })).toBe(403);
    expect(await status(list, { origin: "https://other.example.test" })).toBe(403);
    expect(await status(list, { origin: "null" })).toBe(403);
    expect(await status("{")).toBe(400);
    expect(await status("", {}, "GET")).toBe(405);
    expect(
      await status(list, { host: "mcp.example.test:8080", origin: "https://app.example.test" }),
    ).toBe(200);
  });
});
