// Loads that are too much for a server with default settings. It must stay small, keep answering, and
// tell those that it turns away when to come back.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import type { Project, Server } from "../lib/project/types.ts";
import { serveHttp } from "../lib/testing/connect.ts";
import { bearer, initialize, send, toolCall } from "../lib/testing/http-client.ts";
import { startIssuer } from "../lib/testing/services/issuer.ts";
import { codeTool, fields } from "../lib/testing/projects/items.ts";
import { mockApi, type MockApi } from "../lib/testing/services/mock-api.ts";
import { teamProject } from "../lib/testing/projects/team-project.ts";
import { buildProject } from "../lib/testing/workspace.ts";

const MAX_MB = 400;
/** On a machine that is busy with other work, a reply that has got its turn can still run out of time. */
const WHEN = /try again in|broke off: .* timed out/i;

type Headers = Record<string, string>;
type Scene = { url: URL; api: MockApi; as: (caller: string) => Promise<Headers> };
type Load = (scene: Scene) => Promise<string>;
type Answer = { result?: { isError?: boolean; content: { text: string }[] } };

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const batch = JSON.stringify(times(100, (id) => ({ jsonrpc: "2.0", id, ...toolCall("upstream") })));

/** The text of each call's result, or of the request's refusal. */
async function outcomes(url: URL, body: object | string, headers: Headers): Promise<string[]> {
  const reply = await send(url, body, headers);
  if (reply.status !== 200) {
    assert.ok([429, 503].includes(reply.status) && reply.headers["retry-after"], reply.body);
    return [reply.body];
  }
  // A batch is answered as a stream.
  return (reply.body.match(/(?<=^data: ).+/gm) ?? [reply.body]).map((message) => {
    const { result } = JSON.parse(message) as Answer;
    assert.ok(result, reply.body.slice(0, 500));
    return result.isError ? (result.content[0]?.text ?? "") : "answered";
  });
}

function tally(texts: string[]): string {
  const refused = texts.filter((text) => text !== "answered");
  for (const text of refused) assert.match(text, WHEN);
  assert.ok(refused.length < texts.length, "Nothing was answered.");
  return `${texts.length - refused.length} answered, ${refused.length} turned away`;
}

async function anotherIsServed({ url, as }: Scene, name = "echo"): Promise<void> {
  assert.deepEqual(await outcomes(url, toolCall(name), await as("another")), ["answered"]);
}

const rows = times(66_000, (id) => ({
  id,
  name: `Item ${id}`,
  tags: ["a", "b"],
  note: "n".repeat(88),
}));
const large = {
  headers: { "content-type": "application/json" },
  body: Buffer.from(JSON.stringify(rows).padEnd(9_900_000)),
};

const loads = {
  "a batch of 100 calls with replies of 9.9 MB": async ({ url, api, as }) => {
    api.answer(large);
    return tally(await outcomes(url, batch, await as("one")));
  },

  "200 callers with such replies": async ({ url, api, as }) => {
    api.answer(large);
    const callers = await Promise.all(times(200, (index) => as(`caller-${index}`)));
    const calls = callers.map((headers) => outcomes(url, toolCall("upstream"), headers));
    return tally((await Promise.all(calls)).flat());
  },

  "30 batches to an API that hangs": async (scene) => {
    const { url, api, as } = scene;
    const release = new AbortController();
    const released = new Promise((done) => release.signal.addEventListener("abort", done));
    api.answer(() => released.then(() => ({ body: {} })));
    const headers = await as("one");
    const batches = times(30, () => outcomes(url, batch, headers));
    await pause(3_000);
    const sockets = api.requests.length;
    assert.ok(sockets <= 128, `${sockets} sockets`);
    await anotherIsServed(scene);
    release.abort();
    return `${sockets} sockets, ${tally((await Promise.all(batches)).flat())}`;
  },

  "150 unfinished bodies of 4 MB": async (scene) => {
    const headers = { ...(await scene.as("one")), "content-length": 4_000_000 };
    const start = Buffer.alloc(3_990_000, " ");
    const endings = times(150, async () => {
      const sending = request(scene.url, { method: "POST", headers, agent: false });
      sending.on("error", () => {}).write(start);
      // A client that is still sending may see only that the connection has closed.
      const [reply] = await once(sending, "response").catch(() => []);
      sending.destroy();
      return String((reply as { statusCode?: number } | undefined)?.statusCode ?? "closed");
    });
    await pause(3_000);
    await anotherIsServed(scene);
    const statuses = await Promise.all(endings);
    const counts = ["503", "408", "closed"].map((it) => statuses.filter((s) => s === it).length);
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      150,
    );
    return `${counts[0]} turned away, ${counts[1]} timed out, ${counts[2]} closed`;
  },

  "a sentence that nearly fits a slow pattern": async ({ url, as }) => {
    const title = "The quick brown fox jumps over the lazy dog at noon.";
    const headers = await as("one");
    const [refusal = ""] = await outcomes(url, toolCall("titled", { title }), headers);
    assert.match(refusal, /must match pattern/);
    return tally(await outcomes(url, toolCall("titled", { title: title.slice(0, -1) }), headers));
  },

  "one caller opens every session": async ({ url, as }) => {
    const [one, another] = [await as("one"), await as("another")];
    for (let round = 0; round < 20; round++)
      await Promise.all(times(50, () => send(url, initialize, one)));
    const [own, other] = [await send(url, initialize, one), await send(url, initialize, another)];
    assert.deepEqual([own.status, own.headers["retry-after"], other.status], [503, "60", 200]);
    return "their next one gets 503, and another caller's is opened";
  },
} satisfies Record<string, Load>;

type Name = keyof typeof loads;

function projectOf(server: Partial<Server>): Project {
  const team = teamProject(server);
  const input = fields({ title: { type: "string", pattern: "^([a-zA-Z0-9]+\\s?)*$" } });
  const peak = codeTool("peak", "return `${process.resourceUsage().maxRSS} kB`;");
  return { ...team, tools: [...team.tools, codeTool("titled", "", { input }), peak] };
}

async function peakMb({ url, as }: Scene): Promise<number> {
  const headers = await as("watcher");
  const id = (await send(url, initialize, headers)).headers["mcp-session-id"] as string | undefined;
  const { body } = await send(url, toolCall("peak"), {
    ...headers,
    ...(id && { "mcp-session-id": id }),
  });
  return Math.round(Number(/(\d+) kB/.exec(body)?.[1]) / 1000);
}

async function slowestHealth(url: URL, until: AbortSignal): Promise<number> {
  let slowest = 0;
  do {
    const start = performance.now();
    assert.equal((await send(new URL("/health", url), undefined, {}, "GET")).status, 200);
    slowest = Math.max(slowest, performance.now() - start);
    await pause(100);
  } while (!until.aborted);
  return Math.round(slowest);
}

/** Each load gets a new process, so that its peak is its own. */
async function run(name: Name, dir: string, label: string): Promise<void> {
  await using issuer = await startIssuer();
  await using api = await mockApi();
  await using server = await serveHttp(dir, { ...issuer.env, API_URL: api.url });
  const as = async (sub: string): Promise<Headers> => ({
    ...bearer(await issuer.token({ sub })),
    "x-api-key": `the-key-of-${sub}`,
  });
  const scene = { url: server.url, api, as };
  const done = new AbortController();
  const [summary, health] = await Promise.all([
    loads[name](scene).finally(() => done.abort()),
    slowestHealth(server.url, done.signal),
  ]);
  const peak = await peakMb(scene);
  console.log(`${label}, ${name}: ${summary}. Peak ${peak} MB, slowest /health ${health} ms`);
  assert.ok(peak < MAX_MB, `Over ${MAX_MB} MB.`);
}

export async function overload(target: Server["target"]): Promise<void> {
  await using open = await buildProject(projectOf({ target }));
  await using signed = await buildProject(projectOf({ target, signIn: "oauth" }));
  await using stateful = await buildProject(projectOf({ target, signIn: "oauth", stateful: true }));
  async function theOthers(): Promise<void> {
    await run("a sentence that nearly fits a slow pattern", open.dir, target);
    await run("30 batches to an API that hangs", open.dir, target);
    await run("one caller opens every session", stateful.dir, target);
    await run("a batch of 100 calls with replies of 9.9 MB", open.dir, target);
    await run("200 callers with such replies", signed.dir, target);
  }
  // Most of this one is waiting for the server to give up on them.
  await Promise.all([run("150 unfinished bodies of 4 MB", open.dir, target), theOthers()]);
}
