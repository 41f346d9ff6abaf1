import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

export type SeenRequest = {
  method: string;
  /** The path and query, exactly as they came. */
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
};

export type MockReply = {
  status?: number;
  headers?: Record<string, string>;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
};

/** Returns a reply, or nothing when it deals with the response itself. */
export type Responder = (
  request: SeenRequest,
  response: ServerResponse,
) => MockReply | void | Promise<MockReply | void>;

export type MockApi = AsyncDisposable & {
  /** The origin, with no slash at its end. */
  url: string;
  requests: SeenRequest[];
  /** Replaces the answer. Several are given in turn, and the last one stays. */
  answer(...answers: (MockReply | Responder)[]): void;
};

/** An API on a free loopback port, which records each request. It answers {"ok":true} until told otherwise. */
export async function mockApi(...first: (MockReply | Responder)[]): Promise<MockApi> {
  let answers = first;
  const requests: SeenRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming) };
    requests.push(request);
    const answer = (answers.length > 1 ? answers.shift() : answers[0]) ?? { body: { ok: true } };
    const reply = typeof answer === "function" ? await answer(request, response) : answer;
    if (reply) write(reply, response);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    answer: (...next) => void (answers = next),
    async [Symbol.asyncDispose]() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

function write({ status = 200, headers, body }: MockReply, response: ServerResponse): void {
  const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
  response.writeHead(status, { ...(!isRaw && { "content-type": "application/json" }), ...headers });
  response.end(isRaw ? body : JSON.stringify(body));
}
