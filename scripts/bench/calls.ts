// The server's CPU time for one tools/call over HTTP, on loopback.
import assert from "node:assert/strict";
import { on } from "node:events";
import { join } from "node:path";
import { emptyProject } from "../../lib/project/starters/empty.ts";
import type { Project } from "../../lib/project/types.ts";
import { toolCall } from "../../lib/testing/http-client.ts";
import {
  codeTool,
  fields,
  fixedResource,
  messagePrompt,
} from "../../lib/testing/projects/items.ts";
import { buildProject } from "../../lib/testing/workspace.ts";
import { startNode } from "./process.ts";
import type { Row } from "./report.ts";
import { inTurn } from "./sample.ts";

const WARM_UP_CALLS = 2_000;
const CALLS_EACH_ROUND = 300;
const IN_FLIGHT = 4;

function projectWith(tools: number, others = 0): Project {
  const project = emptyProject();
  const many = <Item>(length: number, make: (index: number) => Item): Item[] =>
    Array.from({ length }, (_, index) => make(index));
  const input = fields({
    query: { type: "string", description: "What to find." },
    "limit?": { type: "integer", minimum: 1 },
    "order?": { type: "enum", values: ["new", "old"] },
  });
  return {
    ...project,
    server: { ...project.server, transport: "http" },
    tools: many(tools, (n) => codeTool(`tool_${n}`, "return input.query;", { input })),
    resources: many(others, (n) => fixedResource(`note_${n}`, `notes://${n}`, "A note.")),
    prompts: many(others, (n) => messagePrompt(`prompt_${n}`, "Explain {{topic}}.")),
  };
}

async function callMany(url: URL, count: number): Promise<void> {
  const call = toolCall("tool_0", { query: "pallet", limit: 5 });
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, ...call });
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const lanes = Array.from({ length: IN_FLIGHT }, async () => {
    for (let done = 0; done < count / IN_FLIGHT; done++) {
      const response = await fetch(url, { method: "POST", headers, body });
      assert.match(await response.text(), /"text":"pallet"/);
    }
  });
  await Promise.all(lanes);
}

export async function* calls(): AsyncIterable<Row> {
  const cleanUp: AsyncDisposable[] = [];

  async function serve(script: string, env = {}): Promise<() => Promise<{ cpu: number }>> {
    const running = startNode([script], { env: { PORT: "0", ...env } });
    cleanUp.push(running);
    let address: string | undefined;
    for await (const [text] of on(running.child.stderr, "data")) {
      if ((address = /listening on (\S+)/.exec(text as string)?.[1])) break;
    }
    const url = new URL(address as string);
    await callMany(url, WARM_UP_CALLS);
    return async () => {
      const before = await running.usage();
      await callMany(url, CALLS_EACH_ROUND);
      return { cpu: ((await running.usage()).cpu - before.cpu) / CALLS_EACH_ROUND };
    };
  }

  async function serveOurs(project: Project): ReturnType<typeof serve> {
    const built = await buildProject(project);
    cleanUp.push(built);
    return serve(join(built.dir, "dist/index.js"));
  }

  try {
    const { one, twenty, many, mixed, plain } = await inTurn(7, {
      one: await serveOurs(projectWith(1)),
      twenty: await serveOurs(projectWith(20)),
      many: await serveOurs(projectWith(300)),
      mixed: await serveOurs(projectWith(20, 50)),
      plain: await serve(join(import.meta.dirname, "plain-server.js"), { TOOLS: "20" }),
    });
    const row = (size: string, ours: number, against: Row["against"], goal?: number): Row => {
      return { what: `CPU per HTTP call, ${size}`, unit: "ms", ours, against, goal };
    };
    yield row("300 tools", many.cpu, ["1 tool", one.cpu], 1.25);
    yield row("20 tools", twenty.cpu, ["SDK 1, built per request", plain.cpu], 0.5);
    yield row("20 tools, 50 resources, 50 prompts", mixed.cpu, ["1 tool", one.cpu]);
  } finally {
    for (const item of cleanUp.reverse()) await item[Symbol.asyncDispose]();
  }
}
