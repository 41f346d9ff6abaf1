import { createRoom, type Room } from "../core/room.ts";
import { MAX_BODY_BYTES, refuse } from "./guards.ts";

type Incoming = Pick<Request, "headers" | "body" | "text">;
type Take = (room: Room, amount: number) => boolean;

/** A body up to this size takes no room. */
export const SMALL_BODY_BYTES = 50_000;
/** A batch can hold a hundred calls, which all start at once. */
const CALLS_PER_BATCH = 200;
const BUSY = "The server is busy, so this request did not run. Try again in 5 seconds.";

const calls = createRoom(2_000);
const listeners = createRoom(2_000);
const bytes = createRoom(100_000_000);

// The rest of the body is left unread, so the connection cannot be used again.
const busy = (): Response => refuse(503, BUSY, { connection: "close", "retry-after": "5" });
const tooLarge = (): Response => refuse(413, "The body is over 4 MiB.", { connection: "close" });

/** Reads a body if there is room for it, and keeps that room until the answer is complete. */
export async function withBody(
  request: Incoming,
  caller: string | undefined,
  answer: (text: string) => Promise<Response>,
): Promise<Response> {
  const taken: [Room, number][] = [];
  function take(room: Room, amount: number): boolean {
    const fits = room(caller, amount);
    if (fits) taken.push([room, amount]);
    return fits;
  }
  const giveBack = (): void => taken.forEach(([room, amount]) => room(caller, -amount));

  const listens = request.headers.get("mcp-method") === "subscriptions/listen";
  if (!take(listens ? listeners : calls, 1)) return busy();
  let streaming: Promise<void> | undefined;
  try {
    const text = await read(request, take);
    if (text instanceof Response) return text;
    const isBatch = /^\s*\[/.test(text);
    if (isBatch && !take(calls, CALLS_PER_BATCH)) return busy();
    const reply = await answer(text);
    if (text === "" || !reply.headers.get("content-type")?.includes("event-stream")) return reply;
    // Through a buffer, so that the answer ends even if its client has gone.
    const buffer = new TransformStream({}, {}, { highWaterMark: 1_000_000 });
    streaming = reply.body?.pipeTo(buffer.writable);
    return new Response(buffer.readable, reply);
  } finally {
    void Promise.allSettled([streaming]).then(giveBack);
  }
}

/** The body's text, or the refusal to send. */
async function read(request: Incoming, take: Take): Promise<string | Response> {
  const declared = Number(request.headers.get("content-length") ?? NaN);
  if (declared > MAX_BODY_BYTES) return tooLarge();
  // Reading a stream would cost a tenth of the whole call.
  if (declared <= SMALL_BODY_BYTES) return request.text();
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) return tooLarge();
    if (size > SMALL_BODY_BYTES && !take(bytes, chunk.length)) return busy();
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
