import { Socket } from "node:net";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { mockApi } from "../../testing/services/mock-api.ts";
import { runHandler } from "../core/handler.ts";
import { keepSecrets } from "../secrets/keep-secrets.ts";
import { toReadResult } from "../core/resource.ts";
import { secretSources } from "../secrets/secrets.ts";
import { settingsFrom } from "../core/settings.ts";
import { toToolResult } from "../core/tool.ts";
import { json } from "./request/bodies.ts";
import { createApi, requireSetting } from "./client.ts";
import { bearer } from "./credentials.ts";
import { multipart } from "./request/multipart.ts";
import { resourceReply, toolOutput, toolReply } from "./reply/results.ts";
import { styled } from "./request/styles.ts";

const SECRETS = { TOKEN: "token-0123456789", KEY: "key/0123456789", PIN: "admin" };
secretSources.add(() => Object.values(SECRETS));
keepSecrets({});
const client = createApi({
  baseUrl: "URL",
  userAgent: "shop/1.2.3",
  credentials: { token: bearer("TOKEN") },
  security: [["token"]],
  failure: { field: "ok", value: false },
});

let api, context;
beforeEach(async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  api = await mockApi();
  context = {
    signal: new AbortController().signal,
    settings: settingsFrom(
      { URL: {}, TOKEN: {}, KEY: {}, PIN: {} },
      (name) => SECRETS[name] ?? api.url,
    ),
  };
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await api[Symbol.asyncDispose]();
});

const send = (request) => client.send({ path: "/a", ...request }, context);
/** As the model reads it. */
const call = (request, paging) =>
  runHandler(send, request, { mcpReq: { signal: new AbortController().signal } }).then(
    (reply) =>
      toToolResult(toolReply(reply, paging))
        .content.map(({ text }) => text)
        .join("\n"),
    (error) => `ERROR ${error.message}`,
  );
const drop = (_, response) => void response.destroy();
const redirect = (status, location) => ({ status, headers: { location } });
const typed = (type, body, headers) => ({ headers: { "content-type": type, ...headers }, body });
const open = (type, text) => (_, response) =>
  void response.writeHead(200, { "content-type": type }).write(text);
const MAY = /^ERROR [^]*may have taken effect\. Check/;

describe("a write", () => {
  test.each([
    ["a reset", drop],
    ["a reply that is no HTTP", (_, response) => void response.socket.end("nonsense\r\n\r\n")],
    ...[408, 500, 502, 503, 504].map((status) => [status, { status }]),
    ["a 302", redirect(302, "/b")],
  ])("is sent once after %s, and may have happened", async (_, answer) => {
    api.answer(answer);
    for (const method of ["POST", "PUT", "DELETE"]) expect(await call({ method })).toMatch(MAY);
    expect(api.requests).toHaveLength(3);
  });

  test("is repeated after a 429, and a refusal is no maybe", async () => {
    api.answer({ status: 429, headers: { "retry-after": "0" } }, { status: 422, body: "No." });
    expect(await call({ method: "POST" })).toBe(
      "ERROR POST /a failed with 422 Unprocessable Entity.\nNo.",
    );
    expect(api.requests).toHaveLength(2);
  });

  test("is repeated when the connection is refused, and did not happen", async () => {
    await api[Symbol.asyncDispose]();
    const connections = vi.spyOn(Socket.prototype, "connect");
    expect(await call({ method: "POST" })).toMatch(
      /^ERROR Could not reach [^\n]*ECONNREFUSED[^\n]*$/,
    );
    expect(connections).toHaveBeenCalledTimes(3);
    connections.mockRestore();
  });

  test("under a key stays a maybe when its repeat is refused", async () => {
    api.answer({ status: 504, headers: { "retry-after": "0" } }, { status: 409 });
    expect(await call({ method: "POST", idempotent: true })).toMatch(MAY);
  });

  test.each([
    [
      "its 303 leads to a 403",
      [redirect(303, "/orders/8"), { status: 403 }],
      /at \/orders\/8.*403/,
    ],
    ["its 303 leads to a reset", [redirect(303, "/orders/8"), drop], /No reply/],
    [
      "its reply breaks off",
      [
        (_, response) =>
          void response
            .writeHead(201, { "content-length": 99, location: "/orders/8" })
            .write("{", () => response.destroy()),
      ],
      /broke off[^]*location: \/orders\/8/,
    ],
  ])("says that it succeeded when %s", async (_, answers, reason) => {
    api.answer(...answers);
    const text = await call({ method: "POST" });
    expect(text).toMatch(/^POST \/a succeeded, so do not send it again/);
    expect(text).toMatch(reason);
    expect(api.requests.filter(({ method }) => method === "POST")).toHaveLength(1);
  });

  test("that answers 201 with a page succeeded", async () => {
    api.answer({ status: 201, ...typed("text/html", "<p>Created") });
    expect(await call({ method: "POST", expectsJson: true })).toMatch(/^POST \/a succeeded/);
  });

  test.each([
    ["is cut", { body: Array(30_000).fill(1) }],
    ["is too large a file", typed("application/pdf", Buffer.alloc(4e6))],
  ])("is not to be sent again when its reply %s", async (_, answer) => {
    api.answer(answer);
    expect(await call({ method: "POST" })).toMatch(/^(?!ERROR)[^]*do not send it again/);
    expect(await call().catch(String)).not.toContain("do not send it again");
  });

  test("whose data own code cannot have throws that it succeeded", async () => {
    api.answer(redirect(303, "/b"), { status: 403 });
    await expect(client.request({ method: "POST", path: "/a" }, context)).rejects.toThrow(
      "succeeded",
    );
  });

  test("follows a 301 only where it keeps its method", async () => {
    api.answer(redirect(301, "/b"), redirect(301, "/b"), { body: 1 });
    expect(await call({ method: "POST" })).toMatch(/\/b, which was not followed[^]*may have/);
    expect(await call({ method: "PUT" })).toBe("1");
  });
});

describe("another origin", () => {
  test.each([
    () => json({ key: SECRETS.KEY }),
    () => multipart({ pin: requireSetting(context, "PIN") }),
  ])("gets no body with a secret (%#)", async (body) => {
    await using other = await mockApi();
    api.answer(redirect(307, other.url));
    expect(await call({ method: "POST", body: body() })).toMatch(
      /^ERROR (?![^]*may have).*holds a credential/,
    );
    expect(other.requests).toEqual([]);
  });

  test("that answers 401 is said to have got no credentials", async () => {
    await using other = await mockApi({ status: 401 });
    api.answer(redirect(302, other.url));
    expect(await call()).toContain(`${other.url}, so the credentials were dropped`);
    api.answer(redirect(303, other.url));
    expect(await call({ method: "POST" })).toMatch(/succeeded.*credentials were dropped/);
    expect(other.requests[0].headers["user-agent"]).toBe("shop/1.2.3");
  });
});

describe("a path", () => {
  const spanning = (value) => styled(value, { keepSlashes: true });
  test.each([
    ["/files/{a}", spanning("x/y z%2F:"), "/files/x/y%20z%252F%3A"],
    ["/{a}/locks", spanning("/subscriptions/1"), "/subscriptions/1/locks"],
    ["/users('{a}')/{a}", "o'neil", "/users('o''neil')/o%27neil"],
  ])("%s is filled", async (path, a, url) => {
    await send({ path, params: { a } });
    expect(api.requests[0].url).toBe(url);
  });

  test.each(["a/../b", "..", "a/./b", "a/..\\b", ""])("refuses %j", async (value) => {
    expect(await call({ path: "/files/{a}", params: { a: spanning(value) } })).toContain(
      "cannot be",
    );
  });
});

describe("a reply", () => {
  const items = Array.from({ length: 3000 }, (_, id) => ({ id, name: "one of many items" }));

  test("that is long loses whole items of its largest list, and nothing else", async () => {
    const rest = { tags: items.slice(0, 500), cursor: "c-77" };
    api.answer({ headers: { etag: "v7" }, body: { page: { items, more: true }, ...rest } });
    const [text, cut, etag] = (await call({}, { size: "limit", offset: "skip" })).split("\n");
    const shown = JSON.parse(text).page.items.length;
    expect(JSON.parse(text)).toEqual({
      page: { items: items.slice(0, shown), more: true },
      ...rest,
    });
    expect(cut).toContain(`${shown} of 3000 items of page.items`);
    expect(cut).toContain(`skip the rest. To get them, call again with limit at most ${shown}`);
    expect(etag).toBe("etag: v7");
  });

  test("that is long JSON under another type stays valid", async () => {
    api.answer(typed("text/plain", JSON.stringify({ items, cursor: "c-77" })));
    expect(JSON.parse((await call()).split("\n")[0]).cursor).toBe("c-77");
    expect(toolOutput(await send()).result.cursor).toBe("c-77");
  });

  test.each([
    [typed("application/json", '{"id":1,"a'), /^\{"id":1,"a\n.*succeeded.*not valid JSON\.$/],
    [typed("application/json", '{"n":1}\n{"n":2}'), /^\{"n":1\}\n\{"n":2\}$/],
    [typed("text/csv; charset=utf-16", Buffer.from("\uFEFFa,é", "utf16le")), /^a,é$/],
    [{ body: { a: {} }, headers: { etag: SECRETS.TOKEN } }, /^\{"a":\{\}\}\n.*masked/],
    [{ body: 1, headers: { "set-cookie": `s=${SECRETS.TOKEN}` } }, /^1$/],
    [open("application/json", '{"n":1}'), /^\{"n":1\}\nThe stream/],
    [
      typed("text/csv", Buffer.from("a"), {
        "content-disposition": "inline; filename=caf\xC3\xA9",
      }),
      /name is café$/,
    ],
    [
      { body: 1, headers: { "sforce-locator": "x", "x-total-time": "3", "x-attempt-count": "1" } },
      /^1\nsforce-locator: x$/,
    ],
  ])("is told as it is (%#)", async (answer, text) => {
    api.answer(answer);
    expect(await call({ timeoutSeconds: 2 })).toMatch(text);
  });

  test("that looks like a resource's result is still the data", async () => {
    const body = { contents: [{ uri: "file:///a", text: "A" }] };
    api.answer({ body });
    const { contents } = toReadResult(resourceReply(await send()), new URL("shop://a"));
    expect(contents).toMatchObject([{ uri: "shop://a", text: JSON.stringify(body) }]);
  });

  test("brings its headers to an output and to a resource, but no cookie", async () => {
    const headers = { "x-ms-continuation": "t2", "x-total-count": "9", "set-cookie": "next=1" };
    api.answer({ headers, body: { a: 1 } });
    const told = ["x-ms-continuation: t2", "x-total-count: 9"];
    expect(toolOutput(await send())).toEqual({ a: 1, _notes: told });
    const { contents } = toReadResult(resourceReply(await send()), new URL("shop://a"));
    expect(contents.map(({ text }) => text)).toEqual(['{"a":1}', told.join("\n")]);
  });

  test.each([
    ["text/event-stream", "data: 1\n\ndata: 2", "data: 1\n\n"],
    ["application/json", '{"n":1}\n{"n":2}\n', '{"n":1}\n{"n":2}\n'],
  ])("of %s that stays open gives what arrived", async (type, sent, shown) => {
    api.answer(open(type, sent));
    const text = await call({ method: "POST", timeoutSeconds: 0.5 });
    expect(text).toMatch(/More may follow.*timed out/);
    expect(text.startsWith(`${shown}\nThe stream`)).toBe(true);
  });

  test("that streams past the size limit gives its start", async () => {
    vi.stubEnv("MAX_DOWNLOAD_BYTES", "1000");
    api.answer(open("text/plain", "line\n".repeat(400)));
    expect(await call()).toMatch(/^line\n[^]*More may follow.*MAX_DOWNLOAD_BYTES/);
  });

  test("of bytes keeps its name and every byte", async () => {
    const body = Buffer.from(`PK\0site/${SECRETS.PIN}/${SECRETS.KEY}/`);
    const disposition = "attachment; filename=\"a.zip\"; filename*=UTF-8''caf%C3%A9.zip";
    api.answer(typed("application/zip", body, { "content-disposition": disposition }));
    expect(toolReply(await send()).content).toMatchObject([
      { resource: { uri: "api:reply/caf%C3%A9.zip", blob: body.toString("base64") } },
      { text: "The file's name is café.zip" },
    ]);
  });

  test("of bytes that repeat the request's key is withheld", async () => {
    api.answer(typed("application/zip", Buffer.from(`PK\0site/${SECRETS.TOKEN}/`)));
    await expect(send()).rejects.toThrow("withheld");
    const written = await send({ method: "POST" });
    expect(toolReply(written)).toMatch(/^POST \/a succeeded.*withheld/);
  });

  const graphql = { method: "POST", body: json({ query: "query A { a }" }) };
  const errors = [{ message: "No" }];
  test.each([
    [{ expectsJson: true }, typed("text/html", "<p>Sign in"), /^ERROR .*HTML/],
    [{ expectsJson: true }, typed("application/json", "<!DOCTYPE html>"), /^ERROR .*HTML/],
    [{ expectsJson: true, method: "POST" }, typed("text/html", "<p>Sign in"), MAY],
    [{ expectsJson: true }, typed("text/html", "[ 1 ]"), /^\[1\]$/],
    [{}, typed("text/html", "<p>A page"), /^<p>A page$/],
    [{}, { body: { ok: false, error: "not_authed" } }, /^ERROR [^]*not_authed/],
    [graphql, { body: { errors } }, /^ERROR .*GraphQL/],
    [graphql, { body: { errors, data: { a: null } } }, /^ERROR .*GraphQL/],
    [
      { ...graphql, keep: ["data"] },
      { body: { errors, data: { a: 1 } } },
      /^\{"errors.*"a":1.*\n.*partial/,
    ],
    [{}, { body: { errors } }, /^\{"errors/],
    [
      { keep: ["item.id"] },
      { body: { items: [{ id: 1 }] } },
      /^The .*nothing: item.id\. .*: items\.$/,
    ],
    [{ keep: ["items.id"] }, { body: { items: [] } }, /^\{"items":\[\]\}$/],
  ])("to %j with the status 200 is read for what it is (%#)", async (request, answer, text) => {
    api.answer(answer);
    expect(await call(request)).toMatch(text);
  });

  test.each([200, 403])(
    "with the status %i is not masked for a secret that was not sent",
    async (status) => {
      api.answer({ status, body: { role: "admin", admin: true } });
      expect(await call({ query: { role: "admin" } })).toMatch(/\{"role":"admin","admin":true\}$/);
    },
  );

  test("is masked for a short secret that was sent, apart from its keys", async () => {
    api.answer({ body: { pin: "admin", admin: true } });
    const text = await call({ query: { pin: requireSetting(context, "PIN") } });
    expect(text).toMatch(/^\{"pin":"\[secret\]","admin":true\}\n.*masked/);
  });
});
