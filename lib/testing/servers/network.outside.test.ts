// A built server's way to its API: TLS, private authorities and proxies. It needs openssl.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { connect, textOf } from "../connect.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject } from "../workspace.ts";

let built, api, proxy, certificate, seen;
const originOf = (scheme, server) => `${scheme}://127.0.0.1:${server.address().port}`;

beforeAll(async () => {
  const team = teamProject();
  const settings = team.settings.map(({ callerHeader: _header, ...setting }) => setting);
  const read = team.tools.find(({ name }) => name === "upstream");
  const tools = [{ ...read, request: { ...read.request, method: "POST" } }];
  built = await buildProject({ ...team, settings, tools });

  certificate = join(built.dir, "api.pem");
  const subject = "-subj /CN=api -addext subjectAltName=IP:127.0.0.1";
  const making = `req -x509 -newkey rsa:2048 -nodes -keyout api.key -out api.pem ${subject}`;
  execFileSync("openssl", making.split(" "), { cwd: built.dir, stdio: "ignore" });
  const keys = { key: readFileSync(join(built.dir, "api.key")), cert: readFileSync(certificate) };
  api = https.createServer(keys, (_request, response) => {
    seen.push("api");
    response.end("Done");
  });
  proxy = http.createServer().on("connect", (_request, near) => {
    seen.push("proxy");
    near.write("HTTP/1.1 200 OK\r\n\r\n");
    const far = net.connect(api.address().port, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => {});
    near.pipe(far).pipe(near);
  });
  await Promise.all([api, proxy].map((each) => once(each.listen(0, "127.0.0.1"), "listening")));
});
beforeEach(() => void (seen = []));
afterAll(async () => {
  for (const server of [api, proxy]) server.close();
  await built[Symbol.asyncDispose]();
});

async function write(given) {
  const env = { API_URL: originOf("https", api), API_KEY: "a-secret-key", ...given };
  await using running = await connect(built.dir, { env });
  return textOf(await running.client.callTool({ name: "upstream" }));
}
const trusting = (env) => write({ NODE_EXTRA_CA_CERTS: certificate, ...env });

test("an unknown authority is refused before the write is sent", async () => {
  expect(await write()).toMatch(/^Could not reach https:[^\n]*self-signed certificate[^\n]*$/);
  expect(seen).toEqual([]);
});

test("a private authority can be trusted", async () => {
  expect([await trusting(), seen]).toEqual(["Done", ["api"]]);
});

test.each(["HTTPS_PROXY", "https_proxy"])("%s is used, apart from NO_PROXY", async (name) => {
  const env = { [name]: originOf("http", proxy) };
  expect([await trusting(env), seen]).toEqual(["Done", ["proxy", "api"]]);
  seen = [];
  expect([await trusting({ ...env, NO_PROXY: "127.0.0.1" }), seen]).toEqual(["Done", ["api"]]);
});

test("a proxy's address that cannot be read is not shown, and not bypassed", async () => {
  expect([await trusting({ HTTPS_PROXY: "http://ada:password@[" }), seen]).toEqual([
    "HTTPS_PROXY must be an address such as http://proxy:8080.",
    [],
  ]);
});
