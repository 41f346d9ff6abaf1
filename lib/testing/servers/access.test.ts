import {
  Client,
  ClientCredentialsProvider,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { connect, serveHttp, textOf } from "../connect.ts";
import { bearer, httpClient, send, targetsAndEras, toolCall } from "../http-client.ts";
import { PUBLIC_URL, startIssuer } from "../services/issuer.ts";
import { mockApi } from "../services/mock-api.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject, npm } from "../workspace.ts";

const names = (items) => items.map(({ name }) => name);
const METADATA = "https://mcp.example.test/.well-known/oauth-protected-resource/mcp";

describe.each(sdkTargets)("OAuth on %s", (target) => {
  let built, issuer, api, server;
  const eras = targetsAndEras.filter(([each]) => each === target).map(([, era]) => era);
  const as = async (claims?) => bearer(await issuer.token(claims));

  beforeAll(async () => {
    built = await buildProject(teamProject({ target, signIn: "oauth" }));
    [issuer, api] = [await startIssuer(), await mockApi()];
    server = await serveHttp(built.dir, {
      ...issuer.env,
      API_URL: api.url,
      API_KEY: "the-owner's-key",
    });
  });
  afterAll(async () => {
    for (const each of [server, api, issuer, built]) await each?.[Symbol.asyncDispose]();
  });

  test("the project passes its own type check and tests", async () => {
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/fail 0/);
  });

  test("the tool list's cost counts the scopes that it carries", async () => {
    await using stdio = await connect(built.dir, { env: { API_KEY: "own-key" } });
    const { tools } = await stdio.client.listTools();
    expect(tools.some(({ _meta }) => _meta)).toBe(true);
    expect(compile(teamProject({ target, signIn: "oauth" })).listingCost.bytes).toBe(
      Buffer.byteLength(JSON.stringify(tools)),
    );
  });

  test("a request with no token is pointed to the metadata, which is public", async () => {
    const { status, headers } = await send(server.url, toolCall("echo"));
    expect([status, headers["www-authenticate"]]).toEqual([
      401,
      `Bearer scope="hr:read staff", resource_metadata="${METADATA}"`,
    ]);
    const address = new URL(new URL(METADATA).pathname, server.url);
    const metadata = await send(address, undefined, { host: "mcp.example.test" }, "GET");
    expect(JSON.parse(metadata.body)).toEqual({
      resource: PUBLIC_URL,
      authorization_servers: [issuer.url],
      bearer_methods_supported: ["header"],
      scopes_supported: ["hr:read", "staff"],
    });
  });

  test("the official client finds the issuer by itself, and signs in", async () => {
    await using own = await startIssuer();
    const endpoints = {
      authorization_endpoint: `${own.url}/authorize`,
      token_endpoint: `${own.url}/token`,
    };
    const metadata = {
      issuer: own.url,
      jwks_uri: `${own.url}/keys`,
      response_types_supported: ["code"],
      ...endpoints,
    };
    own.answer(async (request, response) => {
      if (request.url === "/.well-known/oauth-authorization-server") return { body: metadata };
      if (request.url !== "/token") return own.publish(request, response);
      const { resource: aud, scope } = Object.fromEntries(
        new URLSearchParams(String(request.body)),
      );
      return { body: { token_type: "Bearer", access_token: await own.token({ aud, scope }) } };
    });
    // The server must know its address before it starts, so this finds a free port.
    const placeholder = await mockApi();
    await placeholder[Symbol.asyncDispose]();
    const env = {
      ...own.env,
      PUBLIC_URL: `${placeholder.url}/mcp`,
      PORT: new URL(placeholder.url).port,
    };
    await using signedIn = await serveHttp(built.dir, env);

    const authProvider = new ClientCredentialsProvider({
      clientId: "id",
      clientSecret: "secret",
      expectedIssuer: own.url,
    });
    const client = new Client(
      { name: "test", version: "1.0.0" },
      { versionNegotiation: { mode: "auto" } },
    );
    await client.connect(new StreamableHTTPClientTransport(signedIn.url, { authProvider }));
    expect(textOf(await client.callTool({ name: "payroll" }))).toBe("salaries");
    await client.close();
  });

  test("each bad token gets a 401 that says why", async () => {
    await using stranger = await startIssuer();
    const now = Math.floor(Date.now() / 1000);
    const claims = { iss: issuer.url, aud: PUBLIC_URL, sub: "ada", exp: now + 60 };
    const symmetric = new SignJWT(claims).setProtectedHeader({ alg: "HS256", kid: "key" });
    for (const [token, reason] of [
      [await issuer.token({ exp: now - 60 }), "expired"],
      [await issuer.token({ exp: undefined }), "no expiry"],
      [await issuer.token({ nbf: now + 600 }), "not valid yet"],
      [await issuer.token({ aud: "https://other.example.test/mcp" }), "another audience"],
      [await issuer.token({ aud: undefined }), "another audience"],
      [await issuer.token({ iss: stranger.url }), "another issuer"],
      [await issuer.token({ sub: undefined }), "no subject"],
      [await stranger.token(claims), "not valid"],
      [new UnsecuredJWT(claims).encode(), "not valid"],
      [await symmetric.sign(new Uint8Array(32)), "not valid"],
      ["not-a-jwt", "not valid"],
    ]) {
      const { status, headers } = await send(server.url, toolCall("echo"), bearer(token));
      expect([reason, status]).toEqual([reason, 401]);
      expect(headers["www-authenticate"]).toMatch(
        new RegExp(`error="invalid_token".*${reason}.*resource_metadata=`),
      );
    }
    expect(stranger.requests).toEqual([]);
  });

  test("an issuer that is down gives 503, and the server recovers with it", async () => {
    await using flaky = await startIssuer();
    await using own = await serveHttp(built.dir, flaky.env);
    const call = async () =>
      (await send(own.url, toolCall("echo"), bearer(await flaky.token()))).status;
    flaky.answer({ status: 500 });
    expect(await call()).toBe(503);
    flaky.answer(flaky.publish);
    expect([await call(), await call()]).toEqual([200, 200]);
    expect(flaky.requests.filter(({ url }) => url === "/keys")).toHaveLength(1);
  });

  test("missing or unsafe settings keep HTTP from starting, and leave stdio alone", async () => {
    await expect(serveHttp(built.dir, { PUBLIC_URL })).rejects.toThrow(
      /needs the setting OAUTH_ISSUER/,
    );
    await expect(
      serveHttp(built.dir, { PUBLIC_URL, OAUTH_ISSUER: "http://issuer.example.test" }),
    ).rejects.toThrow(/OAUTH_ISSUER must .* https/);
    await using stdio = await connect(built.dir, { env: { API_KEY: "own-key" } });
    expect(textOf(await stdio.client.callTool({ name: "payroll" }))).toBe("salaries");
    expect(textOf(await stdio.client.callTool({ name: "whose" }))).toContain("own-key");
  });

  test("a token that is short of a scope gets a 403 that names what to ask for", async () => {
    const short = await send(server.url, toolCall("payroll"), await as({ scope: "staff other" }));
    expect([short.status, short.headers["www-authenticate"]]).toEqual([
      403,
      `Bearer error="insufficient_scope", scope="hr:read staff", resource_metadata="${METADATA}"`,
    ]);
    const argument = { name: "name", value: "" };
    const batch = [toolCall("echo"), toolCall("payroll")].map((call, id) => ({
      jsonrpc: "2.0",
      id,
      ...call,
    }));
    for (const request of [
      JSON.stringify(batch),
      { method: "resources/read", params: { uri: "team://budget" } },
      { method: "resources/read", params: { uri: " TEAM://budget" } },
      { method: "resources/read", params: { uri: "staff://ada" } },
      { method: "prompts/get", params: { name: "review", arguments: { who: "x" } } },
      {
        method: "completion/complete",
        params: { ref: { type: "ref/resource", uri: "staff://{name}" }, argument },
      },
      {
        method: "completion/complete",
        params: { ref: { type: "ref/prompt", name: "review" }, argument },
      },
    ]) {
      const { status } = await send(server.url, request, await as({ scope: "*" }));
      expect([request, status]).toEqual([request, 403]);
    }
  });

  test("malformed messages are refused, and the next request is served", async () => {
    for (const body of [
      "null",
      "[null,1]",
      '"text"',
      { method: "tools/call" },
      { method: "resources/read", params: { uri: "x:" + "a".repeat(2e6) } },
      { method: "prompts/get", params: null },
    ]) {
      const reply = await send(server.url, body, await as());
      expect([reply.status < 500, reply.body.includes('"error"')]).toEqual([true, true]);
    }
    expect((await send(server.url, toolCall("echo"), await as())).status).toBe(200);
  });

  test.each(eras)("lists hide what the caller may not use (%s)", async (era) => {
    await using guest = await httpClient(server.url, era, { headers: await as() });
    const before = server.stderr().length;
    expect(names((await guest.listTools()).tools)).not.toContain("payroll");
    expect(names((await guest.listResources()).resources)).toEqual(["handbook", "logo"]);
    expect(names((await guest.listResourceTemplates()).resourceTemplates)).toEqual(["room"]);
    expect(names((await guest.listPrompts()).prompts)).toEqual(["greet"]);
    // The scoped template matches this URI too, but the resource that has it comes first.
    expect((await guest.readResource({ uri: "staff://handbook" })).contents[0].text).toBe(
      "Be kind.",
    );
    expect(server.stderr().slice(before)).not.toContain("listed staff");

    await using staff = await httpClient(server.url, era, {
      headers: await as({ scp: ["staff", "hr:read"] }),
    });
    expect(names((await staff.listTools()).tools)).toContain("payroll");
    expect(names((await staff.listResources()).resources)).toEqual([
      "handbook",
      "budget",
      "logo",
      "Ada",
    ]);
    expect(names((await staff.listPrompts()).prompts)).toEqual(["greet", "review"]);
    expect(textOf(await staff.callTool({ name: "payroll" }))).toBe("salaries");
    const { completion } = await staff.complete({
      ref: { type: "ref/resource", uri: "staff://{name}" },
      argument: { name: "name", value: "x" },
    });
    expect([
      completion.values[0],
      completion.values.length,
      completion.total,
      completion.hasMore,
    ]).toEqual(["ada-x0", 100, 150, true]);
  });

  test.each(eras)(
    "a caller's own credential goes upstream, and nothing else of theirs (%s)",
    async (era) => {
      const signedIn = await as();
      await using own = await httpClient(server.url, era, {
        headers: {
          ...signedIn,
          "x-api-key": "adas-own-key",
          "x-other": "private",
          cookie: "private=1",
        },
      });
      api.requests.length = 0;
      await own.callTool({ name: "upstream" });
      expect(api.requests[0].headers.authorization).toBe("Bearer adas-own-key");
      expect(JSON.stringify(api.requests)).not.toMatch(/private|eyJ/);
      expect(textOf(await own.callTool({ name: "leak" }))).toBe("Refused [secret]");

      await using without = await httpClient(server.url, era, { headers: signedIn });
      for (const name of ["upstream", "whose"]) {
        const result = await without.callTool({ name });
        expect([result.isError, textOf(result)]).toEqual([
          true,
          expect.stringContaining("header X-Api-Key"),
        ]);
      }
      expect(api.requests).toHaveLength(1);
      expect(server.stderr()).not.toMatch(/adas-own-key|eyJ/);
    },
  );

  test.each(eras)("two processes serve one client in turn (%s)", async (era) => {
    await using second = await serveHttp(built.dir, issuer.env);
    let turn = 0;
    await using client = await httpClient(server.url, era, {
      headers: { ...(await as()), "x-api-key": "key" },
      capabilities: { elicitation: {} },
      fetch: (_url, init) =>
        fetch(init.method === "POST" && turn++ % 2 ? second.url : server.url, init),
    });
    const pids = [];
    for (let n = 0; n < 4; n++)
      pids.push(JSON.parse(textOf(await client.callTool({ name: "whose" }))).pid);
    expect([pids[0] === pids[2], pids[1] === pids[3], pids[0] === pids[1]]).toEqual([
      true,
      true,
      false,
    ]);
    // One process asks and the other takes the answer. The older revisions need a session for that.
    client.setRequestHandler("elicitation/create", () => ({
      action: "accept",
      content: { ok: true },
    }));
    expect(textOf(await client.callTool({ name: "erase", arguments: { count: 1 } }))).toMatch(
      era === "2026" ? /^erased$/ : /did not run/,
    );
  });
});

describe.each(sdkTargets)("a token and search mode on %s", (target) => {
  const MCP_TOKEN = "sixteen-characters";
  let built;
  beforeAll(async () => {
    built = await buildProject(
      teamProject({ target, signIn: "token", searchMode: true, stateful: true }),
    );
  });
  afterAll(() => built?.[Symbol.asyncDispose]());

  test("only the very token is let in", async () => {
    await expect(serveHttp(built.dir)).rejects.toThrow(/needs the setting MCP_TOKEN/);
    await expect(serveHttp(built.dir, { MCP_TOKEN: "short" })).rejects.toThrow(/16 or more/);
    const adas = "a-token-of-adas-own";
    const MCP_TOKENS = `ada=${adas} staff hr:read`;
    await using server = await serveHttp(built.dir, { MCP_TOKEN, MCP_TOKENS });
    for (const headers of [
      {},
      ...["wrong", MCP_TOKEN.slice(0, -1), MCP_TOKEN.repeat(2)].map(bearer),
      { authorization: MCP_TOKEN },
    ]) {
      const reply = await send(server.url, toolCall("echo"), headers);
      expect([reply.status, reply.headers["www-authenticate"]]).toEqual([
        401,
        expect.stringMatching(/^Bearer /),
      ]);
    }
    // A host looks here after a 401, to learn whether it can use OAuth.
    const metadata = new URL(new URL(METADATA).pathname, server.url);
    expect((await send(metadata, undefined, {}, "GET")).status).toBe(404);
    const payroll = toolCall("team_call_read", { name: "payroll" });
    expect((await send(server.url, payroll, bearer(MCP_TOKEN))).status).toBe(403);
    await using client = await httpClient(server.url, "2025", { headers: bearer(adas) });
    expect(
      textOf(await client.callTool({ name: "team_call_read", arguments: { name: "payroll" } })),
    ).toBe("salaries");
  });

  test.each(targetsAndEras.filter(([each]) => each === target))(
    "search mode obeys scopes, confirmation and mending (%s, %s)",
    async (_, era) => {
      await using server = await serveHttp(built.dir, { MCP_TOKEN, MCP_TOKEN_SCOPES: "staff" });
      await using client = await httpClient(server.url, era, {
        headers: bearer(MCP_TOKEN),
        capabilities: { elicitation: {} },
      });
      const call = async (name, args) =>
        textOf(await client.callTool({ name: `team_${name}`, arguments: args }));
      expect(JSON.stringify(await client.listTools())).not.toContain("payroll");
      expect(await call("search_operations", { query: "" })).toMatch(/^(?![^]*payroll)[^]*echo/);
      expect(await call("describe_operation", { name: "payroll" })).toContain("no operation");
      expect(await call("describe_operation", { name: "payrol" })).not.toContain("payroll");
      expect(
        (await send(server.url, toolCall("team_call_read", { name: "payroll" }), bearer(MCP_TOKEN)))
          .status,
      ).toBe(403);

      const answers = ["decline", "accept"];
      client.setRequestHandler("elicitation/create", () => ({
        action: answers.shift(),
        content: { ok: true },
      }));
      expect(await call("call_write", { name: "erase", arguments: { count: "1" } })).toContain(
        "did not confirm",
      );
      expect(await call("call_write", { name: "erase", arguments: '{"count":"2"}' })).toBe(
        "erased",
      );
      await expect.poll(() => server.stderr().match(/erased \d/g)).toEqual(["erased 2"]);
    },
  );
});
