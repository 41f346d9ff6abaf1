import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
  vi,
} from "vitest";
import { newTool } from "../../edit/items.ts";
import { sdkTargets } from "../../project/choices.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import { buildCommandLine } from "../command-line.ts";
import { textOf } from "../connect.ts";
import { buildProject, npm } from "../workspace.ts";

const WAIT = { timeout: 60_000, interval: 200 };
const NPM = { shell: process.platform === "win32" };

const saying = (word) => `export default async ({ how }: { how?: string }) => {
  console.log("noise");
  if (how === "fail") throw new Error("It failed.");
  if (how === "hang") await new Promise(() => console.log("hanging"));
  return "${word}" + (process.env.SUFFIX ?? "");
};\n`;

function project(target) {
  const empty = emptyProject("loop-mcp-server");
  const how = { id: "how", name: "how", optional: true, schema: { type: "string" } };
  const say = {
    ...newTool(empty),
    name: "say",
    input: { type: "object", fields: [how] },
    code: saying("one"),
  };
  return {
    ...empty,
    server: { ...empty.server, target, transport: "both" },
    tools: [say, { ...say, id: "asks", name: "say_asked", confirm: true }],
  };
}

describe.each(sdkTargets)("on %s", (target) => {
  let built;
  const write = async (path, text) => {
    // As many editors save.
    await writeFile(join(built.dir, "saving"), text);
    await rename(join(built.dir, "saving"), join(built.dir, path));
  };
  const setHandler = (text) => write("src/handlers/tools/say.ts", text);
  beforeAll(async () => void (built = await buildProject(project(target))));
  afterAll(() => built[Symbol.asyncDispose]());
  beforeEach(async () => {
    await setHandler(saying("one"));
    await write(".env", "");
  });

  /** Runs the command of the dev script, whose process is then the one that a signal reaches. */
  function dev(env = {}) {
    const child = spawn(process.execPath, ["--import", "tsx", "scripts/dev.ts"], {
      cwd: built.dir,
      env: { ...process.env, ...env },
    });
    const closed = once(child, "close");
    let stderr = "";
    child.stderr.on("data", (chunk) => (stderr += chunk));
    onTestFinished(() => void child.kill());
    const logged = (text) => vi.waitFor(() => expect(stderr).toContain(text), WAIT);
    return { child, closed, logged, stderr: () => stderr };
  }

  test("npm run call prints one tool's result, and fails when the call does", async () => {
    const call = (args, input = "") =>
      spawnSync("npm", ["run", "-s", "call", "--", ...args], {
        ...NPM,
        cwd: built.dir,
        encoding: "utf8",
        input,
      });
    await write(".env", "SUFFIX='#1'");
    expect(call(["say"])).toMatchObject({ status: 0, stdout: "one#1\n" });
    expect(call(["say_asked", "{}"], "y\n")).toMatchObject({ status: 0, stdout: "one#1\n" });
    for (const [args, message] of [
      [["say_asked"], "did not confirm"],
      [["say", '{"how":"fail"}'], "It failed."],
      [["say", "{how:1}"], "must be a JSON object, not: {how:1}"],
      [["shout"], "shout"],
      [[], "Tools: say, say_asked"],
    ]) {
      const { status, stdout, stderr } = call(args);
      expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(message)]);
    }
  });

  test("over stdio, dev answers each request once, through edits, faults and restarts", async () => {
    const server = dev();
    const heard = [];
    createInterface(server.child.stdout).on("line", (line) => heard.push(JSON.parse(line)));
    const send = (message) =>
      server.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    let requests = 0;
    function request(method, params) {
      const id = ++requests;
      send({ id, method, params });
      return vi.waitUntil(() => heard.find((reply) => reply.id === id && !reply.method), WAIT);
    }
    const say = async (how, name = "say") => {
      const { result, error } = await request("tools/call", { name, arguments: { how } });
      return error?.message ?? textOf(result);
    };
    const comesToSay = (text) => vi.waitFor(async () => expect(await say()).toContain(text), WAIT);

    const { result } = await request("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: { elicitation: { form: {} } },
      clientInfo: { name: "test", version: "1" },
    });
    send({ method: "notifications/initialized" });
    expect(result.capabilities.tools.listChanged).toBe(true);
    expect(await say()).toBe("one");

    const [hanging, asking] = [say("hang"), say(undefined, "say_asked")];
    const question = await vi.waitUntil(
      () => heard.find(({ method }) => method === "elicitation/create"),
      WAIT,
    );
    await setHandler(saying("two"));
    for (const open of [hanging, asking]) expect(await open).toContain("may or may not");
    expect(await say()).toBe("two");
    expect(heard).toContainEqual({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
    expect(heard).toContainEqual({
      jsonrpc: "2.0",
      method: "notifications/cancelled",
      params: { requestId: question.id },
    });

    await setHandler("export default (");
    await server.logged("say.ts:1");
    expect(await say()).toBe("two");
    await setHandler("export default () => process.exit(1);");
    await comesToSay("The server stopped");
    await setHandler(saying("three"));
    await comesToSay("three");
    await write(".env", "SUFFIX=!");
    await comesToSay("three!");

    server.child.stdin.end();
    expect(await server.closed).toEqual([0, null]);
    const answered = heard.flatMap(({ id, method }) => (method ? [] : id)).sort((a, b) => a - b);
    expect(answered).toEqual(Array.from({ length: requests }, (_, index) => index + 1));
  });

  test("a host on the newest revision stays connected to npm run dev, and can still be asked", async () => {
    const client = new Client(
      { name: "test", version: "1" },
      { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "auto" } },
    );
    client.setRequestHandler("elicitation/create", () => ({
      action: "accept",
      content: { ok: true },
    }));
    const args = ["run", "-s", "dev"];
    await client.connect(
      new StdioClientTransport({ command: "npm", args, cwd: built.dir, stderr: "ignore" }),
    );
    try {
      const call = async (name) => textOf(await client.callTool({ name }));
      expect(await call("say")).toBe("one");
      await setHandler(saying("two"));
      await vi.waitFor(async () => expect(await call("say")).toBe("two"), WAIT);
      expect(await call("say_asked")).toBe("one");
    } finally {
      await client.close();
    }
  });

  test("over HTTP, dev restarts on the same port, needs no input, and leaves nothing running", async () => {
    await write(".env", "PORT=0");
    const server = dev({ TRANSPORT: "http" });
    server.child.stdin.end();
    await server.logged("/mcp");
    const url = new URL(/http:\S+/.exec(server.stderr())[0]);
    await write(".env", `PORT=${url.port}`);
    async function say() {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(new StreamableHTTPClientTransport(url));
      return textOf(await client.callTool({ name: "say" }).finally(() => client.close()));
    }
    for (const word of ["two", "three"]) {
      await setHandler(saying(word));
      await vi.waitFor(async () => expect(await say()).toBe(word), WAIT);
    }
    // The server shares its stderr, which closes only when both have ended.
    server.child.kill();
    await server.closed;
  });
});

test("the steps of AGENTS.md add a tool that works", async () => {
  await using built = await buildProject(emptyProject());
  const read = (path) => readFile(join(built.dir, path), "utf8");
  const guide = await read("AGENTS.md");
  const design = JSON.parse(await read("mcp-project.json"));
  design.tools = [JSON.parse(/```json\n(.*?)```/s.exec(guide)[1])];
  await writeFile(join(built.dir, "mcp-project.json"), JSON.stringify(design));

  const cli = await buildCommandLine();
  const { status } = cli.run(
    built.dir,
    /mcp-server-generator (generate .*)/.exec(guide)[1].split(" "),
  );
  cli.remove();
  expect(status).toBe(0);

  const handler = /src\/handlers\/tools\/\w+\.ts/.exec(guide)[0];
  expect(await read(handler)).toContain("not implemented");
  await writeFile(
    join(built.dir, handler),
    "export default ({ who }: { who: string }) => `Hello, ${who}.`;",
  );
  const [, name, json] = /npm run call -- (\w+) '(.*?)'/.exec(guide);
  expect(await npm(built.dir, "run", "-s", "call", "--", name, json)).toContain("Hello, Ada.");
  await npm(built.dir, "run", "typecheck");
  await npm(built.dir, "test");
});
