// 50 signed-in clients make 10,000 calls to one server on loopback. Each must get its own answers.
// Then come the loads that a server must turn away.
import assert from "node:assert/strict";
import type { Client } from "@modelcontextprotocol/client";
import type { Target } from "../lib/project/types.ts";
import { serveHttp, textOf } from "../lib/testing/connect.ts";
import { bearer, type Era, httpClient } from "../lib/testing/http-client.ts";
import { startIssuer } from "../lib/testing/services/issuer.ts";
import { teamProject } from "../lib/testing/projects/team-project.ts";
import { buildProject } from "../lib/testing/workspace.ts";
import { overload } from "./overload.ts";

const CLIENTS = 50;
const ROUNDS = 5;
const CALLS_EACH_ROUND = 40;
const IN_FLIGHT_EACH = 4;
/** From the second round to the last: about 350 bytes for each call. */
const MAX_GROWTH_MB = 2;

async function callMany(client: Client, index: number, round: number): Promise<void> {
  const numbers = Array.from(
    { length: CALLS_EACH_ROUND },
    (_, n) => (index * ROUNDS + round) * CALLS_EACH_ROUND + n,
  ).values();
  const lanes = Array.from({ length: IN_FLIGHT_EACH }, async () => {
    for (const n of numbers) {
      const { input, caller, key } = JSON.parse(
        textOf(await client.callTool({ name: "whose", arguments: { n } })),
      ) as Record<string, unknown>;
      assert.deepEqual(
        { input, caller, key },
        { input: { n }, caller: `caller-${index}`, key: `key-${index}` },
      );
    }
  });
  await Promise.all(lanes);
}

async function load(target: Target, stateful: boolean, eras: Era[]): Promise<void> {
  await using issuer = await startIssuer();
  await using built = await buildProject(teamProject({ target, stateful, signIn: "oauth" }));
  await using server = await serveHttp(built.dir, { ...issuer.env, NODE_OPTIONS: "--expose-gc" });
  const clients = await Promise.all(
    Array.from({ length: CLIENTS }, async (_, index) => {
      const headers = {
        ...bearer(await issuer.token({ sub: `caller-${index}` })),
        "x-api-key": `key-${index}`,
      };
      return httpClient(server.url, eras[index % eras.length] as Era, { headers });
    }),
  );
  const heaps: number[] = [];
  const start = performance.now();
  for (let round = 0; round < ROUNDS; round++) {
    await Promise.all(clients.map((client, index) => callMany(client, index, round)));
    heaps.push(Number(textOf(await (clients[0] as Client).callTool({ name: "memory" }))) / 1e6);
  }
  const seconds = (performance.now() - start) / 1000;
  await Promise.all(clients.map((client) => client.close()));
  console.log(
    `${target}, ${stateful ? "stateful" : "stateless"}, revisions of ${eras.join(" and ")}: ` +
      `${CLIENTS * ROUNDS * CALLS_EACH_ROUND} calls in ${seconds.toFixed(0)} s. ` +
      `Heap after each round: ${heaps.map((heap) => heap.toFixed(1)).join(", ")} MB`,
  );
  assert.ok(
    Number(heaps.at(-1)) - Number(heaps[1]) < MAX_GROWTH_MB,
    "The heap does not level off.",
  );
}

// Between them: sessions, and both ways to serve a request that stands alone.
await load("sdk-2", true, ["2025", "2026"]);
await load("sdk-1", false, ["2025"]);
await overload("sdk-2");
if (process.argv.includes("--all")) {
  await load("sdk-2", false, ["2025", "2026"]);
  await load("sdk-1", true, ["2025"]);
  await overload("sdk-1");
}
