import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { mockApi } from "../../testing/services/mock-api.ts";
import { json } from "./request/bodies.ts";
import { createApi } from "./client.ts";
import { apiKey, basic, bearer, chooseCredentials } from "./credentials.ts";
import { clientCredentials } from "./oauth.ts";
import { resourceReply, toolOutput, toolReply } from "./reply/results.ts";

const KEY = "k3y/with+odd=chars and more";
const client = createApi({
  baseUrl: "URL",
  credentials: {
    header: apiKey("header", "X-Key", "KEY"),
    query: apiKey("query", "k", "KEY"),
    cookie: apiKey("cookie", "session", "KEY"),
    token: bearer("TOKEN"),
    login: basic("USER", "PASSWORD"),
    oauth: clientCredentials({
      tokenUrl: "TOKEN_URL",
      clientId: "ID",
      clientSecret: "SECRET",
      scopes: ["a", "b"],
    }),
  },
});

let api;
beforeEach(async () => void (api = await mockApi()));
afterEach(async () => {
  vi.unstubAllEnvs();
  await api[Symbol.asyncDispose]();
});

const send = (request = {}, settings = {}, signal = new AbortController().signal) =>
  client.send({ path: "/a", ...request }, { signal, settings: { URL: api.url, KEY, ...settings } });
const failure = (...args) =>
  send(...args).then(
    () => "no failure",
    (error) => error.message,
  );
const textsOf = (reply) =>
  toolReply(reply)
    .content.map(({ text }) => text)
    .join("\n");
const jsonType = { "content-type": "application/json" };
const hang = () => {};
const redirect = (location, status = 302) => ({ status, headers: { location } });

describe("credentials", () => {
  test("go together, each in its place", async () => {
    await send(
      { security: [["header", "query", "cookie", "token"]], cookies: { a: 1 } },
      { TOKEN: "Bearer t\n" },
    );
    const [{ url, headers }] = api.requests;
    expect(url).toBe(`/a?k=${encodeURIComponent(KEY)}`);
    expect(headers).toMatchObject({
      "x-key": KEY,
      cookie: `a=1; session=${KEY}`,
      authorization: "Bearer t",
    });
  });

  test("the first alternative that is set is used, even after an empty one", async () => {
    await send({ security: [[], ["token"], ["login"], ["header"]] }, { USER: "sample" });
    await send({ security: [["token"], []] });
    expect(api.requests.map(({ headers }) => [headers.authorization, headers["x-key"]])).toEqual([
      ["Basic c2FtcGxlOg==", undefined],
      [undefined, undefined],
    ]);
  });

  test("missing settings are named before any request", async () => {
    expect(await failure({ security: [["token"], ["login"]] })).toContain(
      "Set TOKEN, or USER and PASSWORD",
    );
    expect(await failure({}, { URL: undefined })).toContain("The setting URL is missing");
    expect(await failure({}, { URL: "http://me:hunter2@127.0.0.1:9" })).toMatch(
      /^(?!.*hunter2)The setting URL must/,
    );
    expect(api.requests).toEqual([]);
  });

  test.each([200, 500])("an echo in a %i reply is masked, in every spelling", async (status) => {
    const base64 = (text) => Buffer.from(text).toString("base64");
    const echoes = [
      KEY,
      encodeURIComponent(KEY),
      encodeURI(KEY),
      String(new URLSearchParams({ k: KEY })).slice(2),
      base64(KEY),
      encodeURIComponent(encodeURIComponent(KEY)),
      KEY.replace("/", "&#x2F;").replace("+", "&#43;"),
    ];
    api.answer({
      status,
      body: { echoes, [KEY]: 1, inside: [base64(`a${KEY}z`), base64(`ab${KEY}z`)] },
    });
    const text = await send({ security: [["query"]] }).then(textsOf, (error) => error.message);
    expect(text).toContain("masked as [secret]");
    expect(text).toContain(
      JSON.stringify({ echoes: echoes.map(() => "[secret]"), "[secret]": 1 }).slice(0, -1),
    );
    expect(text).toMatch(/"inside":\["\w+\[secret\][\w=]*","\w+\[secret\][\w=]*"\]/);
  });

  test("an echo is masked in headers, text files and escaped text, and a short password spares other words", async () => {
    api.answer(
      { status: 201, headers: { location: `/b?k=${encodeURIComponent(KEY)}` } },
      { headers: { "content-type": "application/octet-stream" }, body: `x${KEY}` },
      {
        headers: { "content-type": "text/plain" },
        body: KEY.replace("/", "\\/").replace("+", "\\u002B"),
      },
      ({ headers }) => ({ body: ["latest test", "p%3Dtest", headers.authorization] }),
    );
    const request = { security: [["query"]] };
    expect(toolReply(await send(request))).toContain("location: /b?k=[secret]");
    expect((await send(request)).data).toBe("x[secret]");
    expect((await send(request)).data).toBe("[secret]");
    const login = await send({ security: [["login"]] }, { USER: "me", PASSWORD: "test" });
    expect(login.data).toEqual(["latest [secret]", "p%3D[secret]", "Basic [secret]"]);
  });

  test("a link to the next page gets the real key in place of the masked one", async () => {
    api.answer(({ url }) => ({ body: { next: `${api.url}${url}&page=2` } }));
    const { data } = await send({ security: [["query"]] });
    await send({ path: data.next, security: [["query"]] });
    expect(api.requests[1].url).toBe(`/a?page=2&k=${encodeURIComponent(KEY)}`);
  });
});

describe("OAuth", () => {
  const request = { security: [["oauth"]] };
  const issuing = (expires_in) => {
    let count = 0;
    return mockApi(() => ({ body: { access_token: `access-token-${++count}`, expires_in } }));
  };
  const settingsFor = (issuer, SECRET = "client secret") => ({
    TOKEN_URL: `${issuer.url}/token`,
    ID: "id",
    SECRET,
  });
  const tokensSent = () => api.requests.map(({ headers }) => headers.authorization.at(-1)).join("");

  test("calls share a token, and another client gets its own", async () => {
    await using issuer = await issuing(3600);
    await Promise.all([1, 2, 3].map(() => send(request, settingsFor(issuer))));
    await send(request, settingsFor(issuer, "another secret"));
    await send(request, settingsFor(issuer));
    expect(tokensSent()).toBe("11121");
    expect(issuer.requests[0].body.toString()).toBe("grant_type=client_credentials&scope=a+b");
    expect(issuer.requests[0].headers.authorization).toBe(`Basic ${btoa("id:client%20secret")}`);
  });

  test("an expired token is replaced", async () => {
    await using issuer = await issuing(0);
    await send(request, settingsFor(issuer));
    await send(request, settingsFor(issuer));
    expect(tokensSent()).toBe("12");
  });

  test("a refused token is replaced, and only an idempotent request is repeated", async () => {
    await using issuer = await issuing(3600);
    api.answer(({ headers }) => ({ status: 401, body: headers.authorization }));
    expect(await failure(request, settingsFor(issuer))).toMatch(
      /401.*\nBearer \[secret\]\n.*masked.*\n.*TOKEN_URL, ID, SECRET/,
    );
    expect(await failure({ ...request, method: "POST" }, settingsFor(issuer))).toContain(
      "try once more",
    );
    expect(tokensSent()).toBe("123");
  });

  test("the body is tried when the header is refused, and a failure is masked and not remembered", async () => {
    await using issuer = await mockApi(({ body }) => ({ status: 401, body }));
    expect(await failure(request, settingsFor(issuer))).toMatch(
      /Could not get an access token[^]*client_secret=\[secret\]\n/,
    );
    issuer.answer({ status: 400 }, { body: { access_token: "access-token-1" } });
    await send(request, settingsFor(issuer));
    expect(tokensSent()).toBe("1");
  });

  test("the client's secret follows no redirect", async () => {
    await using issuer = await mockApi(redirect(api.url, 307));
    expect(await failure(request, settingsFor(issuer))).toContain("another origin");
    expect(api.requests).toEqual([]);
  });
});

describe("redirects", () => {
  const everything = {
    security: [["header", "query", "cookie", "token"]],
    headers: { "x-own": "1" },
  };

  test("credentials follow within the origin, but not out of it or back in", async () => {
    await using other = await mockApi(redirect(`${api.url}/back`));
    api.answer(redirect("/b"), ({ url }) => redirect(`${other.url}${url}&sig=a%2Fb`), { body: 1 });
    await send(everything, { TOKEN: "t" });
    const seen = ({ url, headers }) => [
      url,
      ["x-key", "cookie", "authorization", "x-own"].filter((name) => headers[name]).length,
    ];
    const k = encodeURIComponent(KEY);
    expect(api.requests.map(seen)).toEqual([
      [`/a?k=${k}`, 4],
      [`/b?k=${k}`, 4],
      ["/back", 0],
    ]);
    expect(other.requests.map(seen)).toEqual([["/b?sig=a%2Fb", 0]]);
  });

  test.each([
    [303, "GET", ""],
    [307, "POST", "1"],
    [308, "POST", "1"],
  ])("%i makes a POST a %s", async (status, method, body) => {
    api.answer(redirect("/b", status), { body: 1 });
    await send({ method: "POST", body: json(1) });
    expect([api.requests[1].method, api.requests[1].body.toString()]).toEqual([method, body]);
  });

  test("a loop and another scheme are refused", async () => {
    api.answer(redirect("data:,x"), redirect("/a"));
    expect(await failure()).toContain("http or https");
    expect(await failure()).toContain("more than 10 times");
  });
});

describe("retries", () => {
  const busy = (after = "0") => ({ status: 503, headers: { "retry-after": after }, body: "Busy." });

  test.each([
    [{}, 3],
    [{ method: "put" }, 1],
    [{ method: "DELETE" }, 1],
    [{ method: "QUERY" }, 3],
    [{ method: "POST", idempotent: true }, 3],
    [{ method: "POST" }, 1],
    [{ method: "PATCH" }, 1],
    [{ idempotent: false }, 1],
  ])("%j is sent %i times", async (request, count) => {
    api.answer(busy());
    expect(await failure(request)).toContain("/a failed with 503 Service Unavailable.\nBusy.");
    expect(api.requests).toHaveLength(count);
  });

  test("Retry-After is waited for", async () => {
    const timers = vi.spyOn(globalThis, "setTimeout");
    api.answer(busy("0.123"), { body: 1 });
    expect((await send()).data).toBe(1);
    expect(timers).toHaveBeenCalledWith(expect.any(Function), 123);
    timers.mockRestore();
  });

  test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])(
    "a wait of %s is passed on",
    async (after) => {
      api.answer(busy(after));
      expect(await failure()).toMatch(/asks to wait 3\d\d\d s/);
      expect(api.requests).toHaveLength(1);
    },
  );

  test("a dropped connection is retried, but not for a POST", async () => {
    const drop = (_, response) => void response.destroy();
    api.answer(drop, drop, { body: 1 });
    expect(await failure({ method: "POST" })).toContain(`No reply came from ${api.url}`);
    expect((await send()).data).toBe(1);
  });
});

describe("limits", () => {
  test("the timeout covers the headers and the body", async () => {
    vi.stubEnv("API_TIMEOUT_SECONDS", "0.2");
    api.answer(hang, (_, response) => void response.writeHead(200, jsonType).write("[1"));
    expect(await failure({ method: "POST" })).toMatch(
      /timed out after 0.2 s.*\n.*may have taken effect/,
    );
    expect(await failure()).toContain("GET /a timed out");
  });

  test("cancelling closes the connection", async () => {
    const call = new AbortController();
    const closed = new Promise((resolve) =>
      api.answer((_, response) => {
        response.on("close", resolve);
        call.abort(new Error("Cancelled."));
      }),
    );
    expect(await failure({}, {}, call.signal)).toBe("Cancelled.");
    await closed;
  });

  test("cancelling ends the wait for a retry", async () => {
    const call = new AbortController();
    api.answer({ status: 429, headers: { "retry-after": "20" } });
    const failing = failure({}, {}, call.signal);
    await vi.waitUntil(() => api.requests.length);
    await sleep(20);
    call.abort(new Error("Cancelled."));
    expect(await failing).toBe("Cancelled.");
    expect(api.requests).toHaveLength(1);
  });

  test("a download stops at the limit, counted after decompression", async () => {
    vi.stubEnv("MAX_DOWNLOAD_BYTES", "100000");
    api.answer(
      { headers: { ...jsonType, "content-encoding": "gzip" }, body: gzipSync("x".repeat(200_000)) },
      (_, response) => {
        response.writeHead(200, jsonType).write("x".repeat(200_000));
      },
    );
    expect(await failure()).toContain("larger than 100000 bytes");
    expect(await failure()).toContain("larger than 100000 bytes");
  });
});

describe("replies", () => {
  const typed = (type, body) => {
    api.answer({ headers: type ? { "content-type": type } : {}, body });
    return send();
  };
  const bytes = Buffer.from("AP/+gAoN", "base64");

  test.each([
    ["application/json", '\uFEFF{ "id": 9007199254740993 }', '{"id":"9007199254740993"}'],
    ["application/problem+json", "0", "0"],
    ["application/json", "null", "null"],
    ["application/json", "<oops>", "<oops>"],
    ["text/csv", "a,b\n1,2\n", "a,b\n1,2\n"],
    ["text/plain; charset=ISO-8859-1", Buffer.from("crème", "latin1"), "crème"],
    ["text/csv", Buffer.from("crème", "latin1"), "cr\uFFFDme"],
    ["application/json; charset=utf8mb4", "[1]", "[1]"],
    ["application/sql; charset=utf-8", "select 1", "select 1"],
    ["image/svg+xml", "<svg/>", "<svg/>"],
    [undefined, "plain", "plain"],
    ["application/json", "", expect.stringContaining("succeeded (200 OK)")],
  ])("%s is text", async (type, body, expected) => {
    expect(toolReply(await typed(type, body))).toEqual(expected);
  });

  test.each([
    ["image/png", { type: "image", data: "AP/+gAoN", mimeType: "image/png" }],
    ["audio/mpeg", { type: "audio", data: "AP/+gAoN", mimeType: "audio/mpeg" }],
    ["image/tiff", { type: "resource", resource: { blob: "AP/+gAoN", mimeType: "image/tiff" } }],
    [undefined, { type: "resource", resource: { blob: "AP/+gAoN" } }],
  ])("%s keeps its bytes", async (type, block) => {
    expect(toolReply(await typed(type, bytes))).toMatchObject({ content: [block] });
  });

  test("a file too large for a host is refused", async () => {
    const reply = await typed("image/png", Buffer.alloc(4_000_000));
    expect(() => toolReply(reply)).toThrow("a file of 4000000 bytes");
  });

  test("an output is always an object within the limit", async () => {
    expect(toolOutput(await typed("application/json", "[1]"))).toEqual({ result: [1] });
    expect(toolOutput(await typed("application/json", "")).result).toContain("succeeded");
    const items = Array.from({ length: 9000 }, (_, id) => ({ id, name: "item" }));
    for (const body of [{ total: 9000, items }, { text: '"\n'.repeat(50_000) }]) {
      const output = toolOutput(await typed("application/json", body));
      expect(JSON.stringify(output).length).toBeLessThanOrEqual(40_000);
      expect(JSON.stringify(output).length).toBeGreaterThan(37_000);
      expect(output._cut).toContain("Ask for less");
    }
    const { items: kept } = toolOutput(await typed("application/json", { items }));
    expect(kept).toEqual(items.slice(0, kept.length));
  });

  test("a resource is cut too", async () => {
    const { value, [Symbol.for("notes")]: notes } = resourceReply(
      await typed("text/plain", "x".repeat(50_000)),
    );
    expect(value).toMatch(/^x{38000,40000}$/);
    expect(notes).toContain(`${value.length} of 50000 characters`);
  });
});

test("a next page that only the Link header names is told to the caller", async () => {
  const link = `</a?page=1>; rel="prev", </a?page=3&k=${encodeURIComponent(KEY)}>; rel="next"`;
  api.answer({ headers: { link }, body: [1] });
  expect(toolReply(await send({ security: [["query"]] })).content).toMatchObject([
    { text: "[1]" },
    { text: expect.stringMatching(/^There is a next page: \/a\?page=3&k=\[secret\]$/m) },
  ]);
});

test("client credentials can ask for an audience and for several resources", async () => {
  const names = { tokenUrl: "TOKEN_URL", clientId: "ID", clientSecret: "SECRET" };
  const oauth = clientCredentials({ ...names, tokenParameters: "FIELDS" });
  const FIELDS = "audience=shop&resource=urn%3Aa&resource=urn%3Ab";
  const settings = { URL: api.url, TOKEN_URL: "/token", ID: "id", SECRET: KEY, FIELDS };
  api.answer({ body: { access_token: "for-the-shop" } }, {});
  await createApi({ baseUrl: "URL", credentials: { oauth }, security: [["oauth"]] }).send(
    { path: "/a" },
    { signal: new AbortController().signal, settings },
  );
  expect(String(api.requests[0].body)).toBe(`grant_type=client_credentials&${FIELDS}`);
  expect(api.requests[1].headers.authorization).toBe("Bearer for-the-shop");
  const withoutFields = (name) => (name === "FIELDS" ? undefined : "set");
  expect(chooseCredentials([[oauth]], withoutFields)).toEqual([oauth]);
});
