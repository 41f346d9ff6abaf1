import { request } from "node:http";
import { text } from "node:stream/consumers";
import {
  Client,
  type ClientOptions,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { Target } from "../project/types.ts";

export type Era = "2025" | "2026";

/** Each target, with each revision that it serves. */
export const targetsAndEras: [Target, Era][] = [
  ["sdk-2", "2026"],
  ["sdk-2", "2025"],
  ["sdk-1", "2025"],
];

type Options = Pick<ClientOptions, "capabilities"> & {
  headers?: Record<string, string>;
  fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
};

export function newClient(
  era: Era,
  capabilities?: Options["capabilities"],
): Client & AsyncDisposable {
  const client = new Client(
    { name: "test", version: "1.0.0" },
    {
      capabilities,
      ...(era === "2026" && { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    },
  );
  return Object.assign(client, { [Symbol.asyncDispose]: () => client.close() });
}

export async function httpClient(
  url: URL,
  era: Era,
  { headers, capabilities, fetch }: Options = {},
): Promise<Client & AsyncDisposable> {
  const client = newClient(era, capabilities);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch }));
  return client;
}

export const bearer = (token: string): Record<string, string> => ({
  authorization: `Bearer ${token}`,
});

export type RawReply = { status: number; headers: Record<string, unknown>; body: string };

/** With node:http, because fetch does not let a caller set Host. An object is sent as a JSON-RPC request. */
export function send(
  url: URL,
  body: object | string | undefined,
  headers: Record<string, string> = {},
  method = "POST",
): Promise<RawReply> {
  const usual = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  return new Promise((resolve, reject) => {
    request(url, { method, headers: { ...usual, ...headers }, agent: false }, (response) => {
      const status = response.statusCode ?? 0;
      text(response).then(
        (received) => resolve({ status, headers: response.headers, body: received }),
        reject,
      );
    })
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify({ jsonrpc: "2.0", id: 1, ...body }) : body);
  });
}

export const toolCall = (name: string, args: object = {}): object => ({
  method: "tools/call",
  params: { name, arguments: args },
});

export const initialize = {
  method: "initialize",
  params: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "test", version: "1.0.0" },
  },
};
