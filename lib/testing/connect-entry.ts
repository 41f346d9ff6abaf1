import { tmpdir } from "node:os";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { textOf } from "./connect.ts";
import { KEY_CALL } from "./projects/connectable.ts";

/** A server as a host's configuration names it, once its variables are expanded. */
export type Entry =
  | { command: string; args: string[]; env?: Record<string, string> }
  | { url: string; headers?: Record<string, string> };

/** Connects as a host does, checks that the tool is listed, and gives its answer. */
export async function callThrough(entry: Entry): Promise<string> {
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(
    "url" in entry
      ? new StreamableHTTPClientTransport(new URL(entry.url), {
          requestInit: { headers: entry.headers },
        })
      : new StdioClientTransport({ ...entry, cwd: tmpdir(), stderr: "ignore" }),
  );
  try {
    const { tools } = await client.listTools();
    if (!tools.some(({ name }) => name === KEY_CALL.name))
      throw new Error("The tool is not listed.");
    return textOf(await client.callTool(KEY_CALL));
  } finally {
    await client.close();
  }
}
