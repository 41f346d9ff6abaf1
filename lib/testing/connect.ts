import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioTransport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpTransport1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { SdkTarget } from "../project/types.ts";

export type ConnectOptions = {
  transport?: "stdio" | "http";
  /** The SDK line of the client. The one of line 2 speaks 2026-07-28 where the server does. */
  client?: SdkTarget;
  env?: Record<string, string>;
};

export type RunningServer = AsyncDisposable & { url: URL; stderr(): string };

/** A client of line 1 is given the same type: the calls that tests make are the same on both. */
export type Connection = AsyncDisposable & { client: Client; stderr(): string };

const INFO = { name: "test", version: "1.0.0" };

/** Starts a built server on a free loopback port. */
export async function serveHttp(
  dir: string,
  env: Record<string, string> = {},
): Promise<RunningServer> {
  const child = spawn(process.execPath, [join(dir, "dist/index.js")], {
    cwd: tmpdir(),
    env: { NODE_ENV: "production", TRANSPORT: "http", PORT: "0", ...env },
  });
  const closed = once(child, "close");
  let stderr = "";
  const url = await new Promise<URL>((resolve, reject) => {
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      stderr += chunk;
      const address = /listening on (\S+\/mcp)/.exec(stderr)?.[1];
      if (address) resolve(new URL(address));
    });
    void closed.then(() => reject(new Error(`The server exited: ${stderr}`)));
  });
  return {
    url,
    stderr: () => stderr,
    async [Symbol.asyncDispose]() {
      child.kill();
      await closed;
    },
  };
}

/** Starts the server that is built in `dir`, from another working directory, and connects a real client. */
export async function connect(dir: string, options: ConnectOptions = {}): Promise<Connection> {
  const { transport = "stdio", client: line = "sdk-2", env = {} } = options;
  const isLine1 = line === "sdk-1";
  const client = isLine1
    ? (new Client1(INFO) as unknown as Client)
    : new Client(INFO, { versionNegotiation: { mode: "auto" } });
  if (transport === "http") {
    const server = await serveHttp(dir, env);
    await client.connect(
      new (isLine1 ? HttpTransport1 : StreamableHTTPClientTransport)(
        server.url,
      ) as StreamableHTTPClientTransport,
    );
    return {
      client,
      stderr: () => server.stderr(),
      async [Symbol.asyncDispose]() {
        await client.close();
        await server[Symbol.asyncDispose]();
      },
    };
  }
  const launch = {
    command: process.execPath,
    args: [join(dir, "dist/index.js")],
    cwd: tmpdir(),
    env,
    stderr: "pipe" as const,
  };
  const stdio = new (isLine1 ? StdioTransport1 : StdioClientTransport)(
    launch,
  ) as StdioClientTransport;
  let stderr = "";
  stdio.stderr?.on("data", (chunk: Buffer) => (stderr += chunk.toString()));
  await client.connect(stdio);
  return { client, stderr: () => stderr, [Symbol.asyncDispose]: () => client.close() };
}

/** The text of a tool's result. */
export function textOf({ content }: { content?: unknown }): string {
  return (content as { text?: string }[]).map(({ text }) => text ?? "").join("\n");
}
