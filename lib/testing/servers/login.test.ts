import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { compile } from "../../compile.ts";
import { serveHttp, textOf } from "../connect.ts";
import { bearer, httpClient, initialize, newClient, send } from "../http-client.ts";
import { importAll, openApi } from "../imports.ts";
import { startIssuer } from "../services/issuer.ts";
import { codeTool } from "../projects/items.ts";
import { browse, SECRET, startProvider } from "../services/provider.ts";
import { buildProject, npm, temporaryFolder } from "../workspace.ts";

const provider = await startProvider();
const { api, state } = provider;
afterAll(() => provider[Symbol.asyncDispose]());

const WRITE_FIRST = `const { shopApi } = await import("../../apis/shop.js");
console.error("wrote once");
return shopApi.request<object>({ path: "/me" }, context);`;

function shop(scheme, server, credential = {}) {
  const { project } = importAll(
    openApi(
      { "/me": { get: { operationId: "me", security: [{ oauth: ["notes:read"] }] } } },
      { servers: [{ url: api.url }], components: { securitySchemes: { oauth: scheme } } },
    ),
  );
  const [imported] = project.apis;
  const annotations = { readOnly: false, destructive: false, idempotent: false, openWorld: true };
  return {
    ...project,
    server: { ...project.server, transport: "both", ...server },
    apis: [{ ...imported, credentials: [{ ...imported.credentials[0], ...credential }] }],
    tools: [
      { ...project.tools[0], name: "me" },
      { ...project.tools[0], id: "confirmed", name: "confirmed", confirm: true },
      codeTool("write_first", WRITE_FIRST, { annotations }),
    ],
  };
}

let home, env;
beforeEach(async () => {
  home = await temporaryFolder();
  env = {
    HOME: home.dir,
    APPDATA: home.dir,
    SHOP_OAUTH_CLIENT_ID: "public-app",
    SHOP_OAUTH_REDIRECT_URL: "http://127.0.0.1:0/callback",
  };
  Object.assign(state, {
    seconds: 3600,
    refreshes: 0,
    failures: 0,
    onRefresh: undefined,
    isDown: false,
  });
  api.requests.length = 0;
});
afterEach(() => home[Symbol.asyncDispose]());

const savedFiles = () =>
  readdirSync(home.dir, { recursive: true, encoding: "utf8" })
    .filter((path) => /SHOP_OAUTH_TOKEN.*\.json$/.test(path))
    .map((path) => join(home.dir, path));

/** Makes the saved access token due, as time would. */
function age() {
  const [file] = savedFiles();
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), renewAt: 1 }));
}

async function start({ dir }, { era = "2025", capabilities = {}, more = {} } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(dir, "dist/index.js")],
    env: { ...env, ...more },
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr.on("data", (chunk) => (stderr += chunk));
  const client = newClient(era, capabilities);
  await client.connect(transport);
  const call = async (name = "me") => textOf(await client.callTool({ name, arguments: {} }));
  /** Follows the link that a call gives. */
  const signIn = async (who) => browse(/http:\S+/.exec(await call())[0], who);
  return Object.assign(client, { call, signIn, pid: transport.pid, stderr: () => stderr });
}

/** Runs what npm run login runs. `act` is given the address that it prints, and its input. */
async function login({ dir }, flags, act?, more = {}) {
  const child = spawn(process.execPath, ["--import", "tsx", "scripts/login.ts", ...flags], {
    cwd: dir,
    env: { ...env, ...more },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => (output += chunk));
  const closed = once(child, "close");
  if (act) {
    await vi.waitUntil(() => /http:\S+\n/.test(output), 60_000);
    await act(/http:\S+/.exec(output)[0], child.stdin);
  }
  const [status] = await closed;
  return { status, output };
}

function elicitsUrls(built, era) {
  test(`a host opens the link, and the same call then succeeds (${era})`, async () => {
    await using server = await start(built(), { era, capabilities: { elicitation: { url: {} } } });
    const actions = ["decline", "accept"];
    server.setRequestHandler("elicitation/create", ({ params }) => {
      const action = actions.shift();
      if (action === "accept") void browse(params.url, "ada");
      return { action };
    });
    // Own code may have changed something already, so it is not run again.
    expect(await server.call("write_first")).toContain("npm run login");
    expect(await server.call()).toContain("npm run login");
    expect(await server.call()).toContain('"who":"ada"');
    expect([actions, server.stderr().match(/wrote once/g).length]).toEqual([[], 1]);
  });

  test(`a tool that is confirmed asks once, and gives the link (${era})`, async () => {
    const capabilities = { elicitation: { url: {}, form: {} } };
    await using server = await start(built(), { era, capabilities });
    const asked = vi.fn(({ params }) =>
      params.url ? { action: "decline" } : { action: "accept", content: { ok: true } },
    );
    server.setRequestHandler("elicitation/create", asked);
    expect(await server.call("confirmed")).toMatch(/Nobody has signed in.*http:/);
    expect(asked).toHaveBeenCalledOnce();
  });
}

describe("OpenID Connect on SDK 2", async () => {
  const openIdConnectUrl = `${provider.url}/.well-known/openid-configuration`;
  const project = shop(
    { type: "openIdConnect", openIdConnectUrl },
    { signIn: "oauth", stateful: true },
    { callers: "tokenExchange" },
  );
  const built = await buildProject(project);
  afterAll(() => built[Symbol.asyncDispose]());

  test("the project has no problems, and passes its own type check", async () => {
    expect(compile(project).problems.filter(({ path }) => path[0] !== "tools")).toEqual([]);
    await npm(built.dir, "run", "typecheck");
  });

  test("login and logout take effect in a running server, whose link does not hold them up", async () => {
    await using server = await start(built);
    expect(await server.call()).toMatch(/Nobody has signed in.*http:.*npm run login/);
    expect(api.requests).toEqual([]);
    const { status, output } = await login(built, ["--no-browser"], async (url) => {
      const { searchParams: query } = new URL(url);
      expect(query.get("code_challenge_method")).toBe("S256");
      expect((await fetch(`${query.get("redirect_uri")}?code=1&state=other`)).status).toBe(400);
      expect(await browse(url, "ada")).toContain("You are signed in");
    });
    expect(status).toBe(0);
    expect(JSON.parse(await server.call())).toEqual({
      who: "ada",
      scope: "notes:read openid offline_access",
    });
    const [file] = savedFiles();
    const modes = [file, dirname(file)].map((path) => statSync(path).mode & 0o777);
    // Windows has no such modes: there the profile folder is private.
    expect(modes).toEqual(process.platform === "win32" ? modes : [0o600, 0o700]);
    for (const token of state.issued) expect(output + server.stderr()).not.toContain(token);

    expect((await login(built, ["--logout"])).output).toBe("Signed out.\n");
    expect([savedFiles(), await server.call()]).toEqual([[], expect.stringContaining("Nobody")]);
  });

  test("a sign-in outlives several tokens, an issuer that is down and a token that is withdrawn", async () => {
    state.seconds = 2;
    await using server = await start(built);
    await server.signIn("ada");
    while (state.refreshes < 2) {
      expect(await server.call()).toContain("ada");
      await sleep(500);
    }
    state.seconds = 3600;
    age();
    state.isDown = true;
    expect(await server.call()).toContain("could not be renewed");
    state.isDown = false;
    // The lock of a process that died long ago.
    mkdirSync(`${savedFiles()[0]}.lock`);
    utimesSync(`${savedFiles()[0]}.lock`, 1, 1);
    expect(await server.call()).toContain("ada");
    await provider.revoke();
    expect(await Promise.all([server.call(), server.call()])).toEqual(
      Array(2).fill(expect.stringContaining("ada")),
    );
    expect(state.failures).toBe(0);

    await provider.revoke({ wholly: true });
    expect(await server.call()).toContain("has ended");
    await server.signIn("bob");
    expect(await server.call()).toContain("bob");
  });

  test("five processes make one refresh, also when the one that began it is killed", async () => {
    const servers = await Promise.all(Array.from({ length: 5 }, () => start(built)));
    const [first, ...others] = servers;
    const everyone = (those) => Promise.all(those.flatMap((it) => [it.call(), it.call()]));
    await first.signIn("ada");
    age();
    expect(await everyone(servers)).toEqual(Array(10).fill(expect.stringContaining("ada")));
    expect(state.refreshes).toBe(1);

    // The issuer has spent the refresh token, and its reply has not yet left.
    age();
    let waiting = Promise.resolve([]);
    state.onRefresh = async () => {
      process.kill(first.pid, "SIGKILL");
      waiting = everyone(others);
      await sleep(300);
    };
    await expect(first.call()).rejects.toThrow(/closed/);
    expect(await waiting).toEqual(Array(8).fill(expect.stringContaining("ada")));
    expect(state).toMatchObject({ refreshes: 2, failures: 0 });
    await Promise.all(servers.map((server) => server.close()));
  });

  test("in a desktop app, a server that is told to stop first saves the refresh that it began", async () => {
    const NODE_OPTIONS = "--import=data:text/javascript,process.versions.electron=1";
    await using first = await start(built, { more: { NODE_OPTIONS } });
    await first.signIn("ada");
    age();
    state.onRefresh = async () => {
      process.kill(first.pid, "SIGTERM");
      await sleep(300);
    };
    const closed = new Promise((resolve) => (first.onclose = () => resolve(true)));
    await Promise.allSettled([first.call(), closed]);
    state.onRefresh = undefined;
    await using second = await start(built);
    expect([await second.call(), state.refreshes]).toEqual([expect.stringContaining("ada"), 1]);
  });

  for (const era of ["2025", "2026"]) elicitsUrls(() => built, era);

  test("a token that is set wins, and with nothing set a call names both ways", async () => {
    await using given = await start(built, { more: { SHOP_OAUTH_TOKEN: "pasted-token" } });
    await given.call();
    expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer pasted-token",
    ]);
    await using bare = await start(built, { more: { SHOP_OAUTH_CLIENT_ID: "" } });
    expect(await bare.call()).toMatch(/SHOP_OAUTH_CLIENT_ID.*SHOP_OAUTH_TOKEN/);
  });

  test("callers act as themselves by token exchange, and never as the owner", async () => {
    await using issuer = await startIssuer();
    await using server = await serveHttp(built.dir, {
      ...env,
      ...issuer.env,
      SHOP_OAUTH_CLIENT_ID: "private-app",
      SHOP_OAUTH_CLIENT_SECRET: SECRET,
      SHOP_OAUTH_TOKEN: "the-owner's-token",
    });
    const tokens = { ada: await issuer.token(), bob: await issuer.token({ sub: "bob" }) };
    for (const who of ["ada", "bob", "ada"]) {
      await using client = await httpClient(server.url, "2026", { headers: bearer(tokens[who]) });
      expect(textOf(await client.callTool({ name: "me" }))).toContain(`"who":"${who}"`);
    }
    expect(state.exchanges.map((it) => it.subject_token)).toEqual([tokens.ada, tokens.bob]);
    expect(JSON.stringify(api.requests) + server.stderr()).not.toMatch(/eyJ|owner/);

    const { headers } = await send(server.url, initialize, bearer(tokens.ada));
    const expiring = bearer(await issuer.token({ exp: Math.ceil(Date.now() / 1000) + 1 }));
    const session = { ...expiring, "mcp-session-id": headers["mcp-session-id"] };
    // It resolves only when the stream ends.
    expect((await send(server.url, undefined, session, "GET")).status).toBe(200);
  });
});

describe("an authorization code flow on SDK 1", async () => {
  const scopes = { openid: "", offline_access: "", "notes:read": "", "notes:write": "" };
  const urls = { authorizationUrl: `${provider.url}/auth`, tokenUrl: `${provider.url}/token` };
  const scheme = { type: "oauth2", flows: { authorizationCode: { ...urls, scopes } } };
  const wanted = { scopes: ["openid", "offline_access", "notes:read"] };
  const built = await buildProject(shop(scheme, { target: "sdk-1" }, wanted));
  afterAll(() => built[Symbol.asyncDispose]());
  const confidential = { SHOP_OAUTH_CLIENT_ID: "private-app", SHOP_OAUTH_CLIENT_SECRET: SECRET };

  elicitsUrls(() => built, "2025");

  test("a client with a secret signs in by the device flow", async () => {
    const { output } = await login(built, ["--device"], (url) => browse(url, "ada"), confidential);
    expect(output).toMatch(/enter the code \S+\nSigned in/);
    age();
    await using server = await start(built, { more: confidential });
    expect([await server.call(), state.refreshes]).toEqual([expect.stringContaining("ada"), 1]);
  });

  test("a pasted address finishes a sign-in, and a wrong secret is told and saves nothing", async () => {
    const paste = async (url, input) => input.write(`${await browse(url, "ada", "/callback")}\n`);
    const wrong = { ...confidential, SHOP_OAUTH_CLIENT_SECRET: "not-the-secret" };
    const { status, output } = await login(built, ["--no-browser"], paste, wrong);
    expect([status, output, savedFiles()]).toEqual([
      1,
      expect.stringContaining("invalid_client"),
      [],
    ]);
  });

  test("an HTTP server that took a sign-in still finishes its calls when it is told to stop", async () => {
    const server = await serveHttp(built.dir, env);
    await using client = await httpClient(server.url, "2025");
    const call = async () => textOf(await client.callTool({ name: "me" }));
    await browse(/http:\S+/.exec(await call())[0], "ada");
    age();
    let stopped = Promise.resolve();
    state.onRefresh = () => (
      (stopped = Promise.resolve(server[Symbol.asyncDispose]())),
      sleep(300)
    );
    expect(await call()).toContain("ada");
    await stopped;
  });

  test("the owner's account serves HTTP on this machine, and not behind a proxy", async () => {
    await using local = await start(built);
    await local.signIn("ada");
    async function overHttp(more) {
      await using server = await serveHttp(built.dir, { ...env, ...more });
      await using client = await httpClient(server.url, "2025");
      return textOf(await client.callTool({ name: "me" }));
    }
    expect(await overHttp({})).toContain("ada");
    expect(await overHttp({ AUTH_BY_PROXY: "true" })).toContain("does not act as its owner");
    expect(api.requests).toHaveLength(1);
  });
});
