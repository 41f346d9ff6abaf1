import { once } from "node:events";
import net from "node:net";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { mockApi } from "../../../testing/services/mock-api.ts";
import { download } from "./download.ts";
import { HeaderList } from "./header-list.ts";
import { buildRequest } from "../request/request.ts";
import { sendWithFetch } from "./send-fetch.ts";
import { sendWithNode } from "./send-node.ts";

const TEXT = Array.from({ length: 30_000 }, (_, n) => `é${n}`).join();
const coded = (coding, body) => ({ headers: { "content-encoding": coding }, body });

let api;
beforeEach(async () => void (api = await mockApi()));
afterEach(() => api[Symbol.asyncDispose]());

const sendBy = (send, request, url = api.url, signal = new AbortController().signal) =>
  send(buildRequest({ path: "/a", ...request }, new URL(url), "a/1"), signal);

describe.each([
  ["fetch", sendWithFetch],
  ["node:http", sendWithNode],
])("with %s", (_, send) => {
  async function read(request) {
    const { bytes, ...rest } = await download(await sendBy(send, request), 1e6);
    return { text: new TextDecoder().decode(bytes), ...rest };
  }

  test.each([
    ["gzip", gzipSync(TEXT)],
    ["X-Gzip", gzipSync(TEXT).subarray(0, -8)],
    ["br", brotliCompressSync(TEXT)],
    ["deflate", deflateSync(TEXT)],
    ["deflate", deflateRawSync(TEXT)],
    ["gzip, br", brotliCompressSync(gzipSync(TEXT))],
    ["identity", TEXT],
  ])("a body in %s is decoded", async (coding, body) => {
    api.answer(coded(coding, body));
    expect(await read()).toEqual({ text: TEXT, isTooLarge: false });
    expect(await read({ method: "HEAD" })).toEqual({ text: "", isTooLarge: false });
  });

  test("decoding stops soon after the limit", async () => {
    api.answer(coded("gzip, gzip", gzipSync(gzipSync(Buffer.alloc(5e7)))));
    const { text, isTooLarge } = await read();
    expect([isTooLarge, text.length < 2e6]).toEqual([true, true]);
  });

  test("a compressed body that breaks off is a failure", async () => {
    api.answer((_request, response) => {
      response.writeHead(200, { "content-encoding": "gzip" });
      response.write(gzipSync(TEXT).subarray(0, 5_000), () => response.destroy());
    });
    expect((await read()).failure).toMatch(/closed/);
  });

  test("a body that decodes to nothing for hours ends with its signal", async () => {
    const times = (body, count) => gzipSync(Buffer.concat(Array(count).fill(body)));
    api.answer(coded("gzip,gzip,gzip,gzip", [50_000, 1_000, 1_000].reduce(times, gzipSync(""))));
    const stop = new AbortController();
    const reply = await sendBy(send, {}, api.url, stop.signal);
    setTimeout(() => stop.abort(new Error("Too late.")), 100);
    expect((await download(reply, 1e6)).failure).toBe("Too late.");
  });

  test("a file's name and a status's text are UTF-8", async () => {
    api.answer((_request, response) => {
      response.socket.end("HTTP/1.1 201 Créé\r\nconnection: close\r\n\r\n");
    });
    const headers = { "Content-Disposition": "attachment; filename=é日.png" };
    const body = { type: "image/png", content: "a" };
    expect((await sendBy(send, { method: "POST", headers, body })).statusText).toBe("Créé");
    const sent = Buffer.from(api.requests[0].headers["content-disposition"], "latin1");
    expect(sent.toString()).toBe(headers["Content-Disposition"]);
  });

  test("a body has its length, and a header its UTF-8, whatever the method", async () => {
    const body = { type: "text/plain", content: "é" };
    await read({ method: "DELETE", body, headers: { "x-name": " é " } });
    await read({ method: "POST" });
    expect(api.requests).toMatchObject([
      { body: Buffer.from("é"), headers: { "content-length": "2", "x-name": "Ã©" } },
      { headers: { "content-length": "0" } },
    ]);
  });

  test("a connection that is used again and then reset was open", async () => {
    const ports = [];
    const noting = (answer) => (_request, response) => {
      ports.push(response.socket.remotePort);
      return answer(response);
    };
    api.answer(
      noting(() => ({ body: "a" })),
      noting((response) => void response.socket.resetAndDestroy()),
    );
    await read();
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(await sendBy(send, { method: "POST" })).toMatchObject({ wasOpen: true });
    expect(ports).toEqual([ports[0], ports[0]]);
  });

  test("one whose TLS handshake fails was not", async () => {
    const outcome = await sendBy(send, { method: "POST" }, api.url.replace("http", "https"));
    expect(outcome).toMatchObject({ wasOpen: false });
  });
});

test.each(["", "HTTP/1.1 408 Idle\r\ncontent-length: 0\r\n\r\n"])(
  "a write avoids an idle connection that has just been closed with %j",
  async (farewell) => {
    let idle;
    api.answer((_request, response) => {
      idle = response.socket;
      return { body: "a" };
    });
    await download(await sendBy(sendWithNode, {}), 1e6);
    await new Promise((resolve) => setTimeout(resolve, 20));
    idle.write(farewell);
    idle.destroy();
    expect(await sendBy(sendWithNode, { method: "POST" })).toMatchObject({ status: 200 });
    expect(api.requests.map(({ method }) => method)).toEqual(["GET", "POST"]);
  },
);

test("the rest of a body that was refused is not kept waiting to be sent", async () => {
  const server = net.createServer({ pauseOnConnect: true }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const body = { type: "text/plain", content: "a".repeat(3e7) };
  const url = `http://127.0.0.1:${server.address().port}`;
  const sending = sendBy(sendWithNode, { method: "POST", body }, url);
  const [socket] = await once(server, "connection");
  onTestFinished(() => void socket.destroy());
  setTimeout(() => socket.write("HTTP/1.1 413 Large\r\ncontent-length: 0\r\n\r\n"), 50);
  await download(await sending, 1e6);
  await once(socket.resume(), "close");
  expect(socket.bytesRead).toBeLessThan(3e7);
});

test("no header of a request changes its host or its framing", async () => {
  const headers = { Host: "other.test", "Content-Length": 1, "Transfer-Encoding": "chunked" };
  const body = { type: "text/plain", content: "abc" };
  await sendBy(sendWithNode, { method: "POST", headers, body });
  expect(api.requests).toMatchObject([
    { body: Buffer.from("abc"), headers: { host: new URL(api.url).host, "content-length": "3" } },
  ]);
});

test("a switch of protocols that nobody asked for ends the request", async () => {
  const head = "HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: other\r\n\r\n";
  api.answer((_request, response) => void response.socket.write(head));
  expect(await sendBy(sendWithNode, {})).toMatchObject({ wasOpen: true });
});

test.each([{ method: "trace" }, { method: "GET /b" }, { headers: { "a b": 1 } }])(
  "%j is refused before anything is sent",
  (request) => expect(() => sendBy(sendWithNode, request)).toThrow(/cannot/),
);

test("a HeaderList reads as Headers do", () => {
  const pairs = ["Link=b", "Set-Cookie=x, y", "ETag=1", "link=a", "set-cookie=z", "Age=2"].map(
    (pair) => pair.split("="),
  );
  const [ours, standard] = [new HeaderList(pairs), new Headers(pairs)].map((headers) => {
    headers.delete("AGE");
    headers.set("etag", "2");
    const visited = [];
    headers.forEach((value, name) => visited.push([name, value]));
    const lists = [headers, headers.keys(), headers.values(), new Headers(headers)];
    const single = [headers.get("LINK"), headers.get("age"), headers.has("ETAG")];
    return [visited, lists.map((list) => [...list]), single, headers.getSetCookie()];
  });
  expect(ours).toEqual(standard);
});
