// Measures built servers in turn, and prints the figures as JSON. It runs where there is only loopback.
// Arguments: what to measure, each server's arguments for node as a JSON object, and the load.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import * as z from "zod";
import { mockApi } from "../../lib/testing/services/mock-api.ts";
import { type Measured, startNode } from "./process.ts";
import { inTurn } from "./sample.ts";
import { type Ask, CLIENT, overStdio } from "./stdio-client.ts";

export type Figures = {
  start: { ms: number; tools: number };
  stdio: { cpu: number; memory: number };
  http: { cpu: number; memory: number };
};

/** How many calls to make, and how many lines the API's reply has. */
export type Load = { calls: number; lines: number };

const { calls = 0, lines = 0 } = JSON.parse(process.argv[4] ?? "{}") as Partial<Load>;
const record = {
  id: "r1",
  lines: Array.from({ length: lines }, (_, n) => ({ n, item: "pallet" })),
};

const headers = { "content-type": "application/json" };
await using api = await mockApi({ headers, body: JSON.stringify(record) });
const env = { FREIGHT_BASE_URL: api.url, API_BASE_URL: api.url };

async function overHttp(origin: string): Promise<Ask> {
  const url = new URL("/mcp", origin);
  while (!(await fetch(origin).catch(() => false))) await setTimeout(50);
  const client = new Client(CLIENT);
  await client.connect(new StreamableHTTPClientTransport(url));
  return (method, params) => client.request({ method, params }, z.looseObject({}));
}

const toolsOf = async (ask: Ask): Promise<{ name: string }[]> =>
  ((await ask("tools/list")) as { tools: { name: string }[] }).tools;

async function callMany(server: Measured, ask: Ask): Promise<Figures["stdio"]> {
  const { name } = (await toolsOf(ask)).find((tool) => /get_?record_?0$/i.test(tool.name)) ?? {};
  const before = await server.usage();
  for (let call = 0; call < calls; call++) {
    const result = await ask("tools/call", { name, arguments: { id: "r1" } });
    assert.match(JSON.stringify(result), /pallet/);
  }
  const { cpu, memory } = await server.usage();
  return { cpu: (cpu - before.cpu) / calls, memory };
}

/** A peer cannot say which port it got, so it is given one that was free just now. */
async function freeOrigin(): Promise<URL> {
  await using holder = await mockApi();
  return new URL(holder.url);
}

const measures: { [Kind in keyof Figures]: (args: string[]) => Promise<Figures[Kind]> } = {
  async start(args) {
    const began = performance.now();
    await using server = startNode(args, { env });
    const { length: tools } = await toolsOf(await overStdio(server.child));
    return { ms: performance.now() - began, tools };
  },
  async stdio(args) {
    await using server = startNode(args, { env });
    return await callMany(server, await overStdio(server.child));
  },
  async http(args) {
    const { origin, port } = await freeOrigin();
    await using server = startNode(args, { env: { ...env, PORT: port } });
    return await callMany(server, await overHttp(origin));
  },
};

const kind = process.argv[2] as keyof Figures;
const servers = Object.entries(JSON.parse(process.argv[3] as string) as Record<string, string[]>);
const figures = await inTurn<string, Record<string, number>>(
  kind === "start" ? 11 : 3,
  Object.fromEntries(servers.map(([name, args]) => [name, () => measures[kind](args)])),
);
// A client's stream to a server that has ended would keep reconnecting.
process.stdout.write(JSON.stringify(figures), () => process.exit());
