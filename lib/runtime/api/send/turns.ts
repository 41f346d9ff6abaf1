// Bounds the sockets and the memory that requests to APIs take, and shares them out among callers.
import { readPositive } from "../../core/environment.ts";
import { createRoom, type Room } from "../../core/room.ts";

type Asker = { caller?: string; signal: AbortSignal; deadline: number };

export type Turn = {
  /** Waits until a reply may grow to this many bytes. */
  growTo(size: number): Promise<void>;
  end(): void;
};

const DEFAULT_MAX_API_REQUESTS = 128;
const SMALL_REPLY_BYTES = 64_000;
const LONGEST_WAIT_MS = 600_000;
const BUSY = "The server is busy with other requests to its API. Try again in 10 seconds.";
const BUSY_READING =
  "The server is busy with other replies from its API. If this only reads, try again in 10 seconds.";

// One caller can have half of each.
let sockets: Room | undefined;
const replyBytes = createRoom(40_000_000);
/** Replies that find no bytes free would wait for each other for ever, so one may go on. */
const largeReplies = createRoom(2);
const queue = createRoom(4_000);

const waiting = new Set<() => void>();
const deadlines = new Map<Turn, number>();

/** Waits until a request may be sent. */
export async function takeTurn(asker: Asker): Promise<Turn> {
  const { caller } = asker;
  const room = (sockets ??= createRoom(
    2 * Math.ceil(readPositive("MAX_API_REQUESTS", DEFAULT_MAX_API_REQUESTS)),
  ));
  await waitUntil(() => room(caller, 1), halfway(asker), BUSY);
  let bytes = 0;
  let isLarge = false;
  let reader: Asker | undefined;
  function reserve(size: number): boolean {
    if (isLarge || size <= bytes) return true;
    if (replyBytes(caller, size - bytes)) bytes = size;
    else isLarge = largeReplies(caller, 1);
    return isLarge || size === bytes;
  }
  const turn: Turn = {
    async growTo(size) {
      if (size <= SMALL_REPLY_BYTES) return;
      await waitUntil(() => reserve(size), (reader ??= halfway(asker)), BUSY_READING);
      // Node accepts one connection in each round of its loop, so a busy server needs many rounds.
      await new Promise((resume) => setTimeout(resume));
    },
    end() {
      if (!deadlines.delete(turn)) return;
      room(caller, -1);
      replyBytes(caller, -bytes);
      if (isLarge) largeReplies(caller, -1);
      for (const retry of waiting) retry();
    },
  };
  deadlines.set(turn, asker.deadline);
  return turn;
}

/** A write that is sent with no time left would end with nobody knowing whether it was done. */
const halfway = (asker: Asker): Asker => ({
  ...asker,
  deadline: (Date.now() + asker.deadline) / 2,
});

async function waitUntil(take: () => boolean, asker: Asker, refusal: string): Promise<void> {
  const { caller, signal, deadline } = asker;
  if (take()) return;
  // A Worker drops a call whose client has gone, and that call never ends its turn.
  for (const [turn, due] of deadlines) if (due + 60_000 < Date.now()) turn.end();
  if (take()) return;
  signal.throwIfAborted();
  if (!queue(caller, 1)) throw new Error(refusal);
  return new Promise((resolve, reject) => {
    function leave(): void {
      waiting.delete(retry);
      queue(caller, -1);
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
    function retry(): void {
      if (!take()) return;
      leave();
      resolve();
    }
    function giveUp(): void {
      leave();
      reject(new Error(refusal));
    }
    const timer = setTimeout(giveUp, Math.min(deadline - Date.now(), LONGEST_WAIT_MS));
    signal.addEventListener("abort", giveUp);
    waiting.add(retry);
  });
}
