import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { requireOutside } from "../outside.ts";

const { Miniflare } = requireOutside("miniflare");

export type Worker = AsyncDisposable & {
  url: URL;
  /** The status of a request to the local Worker that names another host, as one from Cloudflare does. */
  statusAs(host: string, more?: Record<string, string>): Promise<number>;
};

async function toLoopbackOnly(sent: Request): Promise<Response> {
  if (new URL(sent.url).hostname !== "127.0.0.1") return new Response(null, { status: 502 });
  const body = sent.body && (await sent.arrayBuffer());
  return fetch(sent.url, {
    method: sent.method,
    headers: [...sent.headers],
    body,
    redirect: "manual",
  });
}

/** Runs the built Worker as its wrangler.jsonc describes it. */
export async function startWorker(
  dir: string,
  secrets: Record<string, string> = {},
): Promise<Worker> {
  const config = JSON.parse(await readFile(join(dir, "wrangler.jsonc"), "utf8"));
  const env = Object.entries({ ...config.vars, ...secrets }).map(([name, value]) => [
    name,
    { type: "text", value },
  ]);
  const contents = await readFile(join(dir, config.main), "utf8");
  const miniflare = new Miniflare({
    cf: false,
    host: "127.0.0.1",
    port: 0,
    enableDevRegistry: false,
    workers: [
      {
        config: {
          name: config.name,
          compatibilityDate: config.compatibility_date,
          manifest: {
            mainModule: "worker.js",
            modules: { "worker.js": { type: "esm", contents } },
          },
          env: Object.fromEntries(env),
        },
        dev: {
          outboundService: { type: "fetcher", handler: toLoopbackOnly },
        },
      },
    ],
  });
  const url = new URL("/mcp", await miniflare.ready);
  return {
    url,
    async statusAs(host, more = {}) {
      const accept = "application/json, text/event-stream";
      const headers = { host, accept, "content-type": "application/json", ...more };
      const sent = request(url, { method: "POST", headers, agent: false });
      const [reply] = await once(
        sent.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })),
        "response",
      );
      return reply.resume().statusCode;
    },
    [Symbol.asyncDispose]: () => miniflare.dispose(),
  };
}
