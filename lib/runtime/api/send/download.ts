import type { Bytes } from "../request/bytes.ts";
import type { Turn } from "./turns.ts";
import { causeOf, type Incoming } from "./wire.ts";

/** What arrived. `failure` says why the connection ended early, if it did. */
export type Download = { bytes: Bytes; isTooLarge: boolean; failure?: string };

/** Counts bytes as they arrive: Content-Length can be missing, or be that of a compressed body. */
export async function download(
  response: Incoming,
  maxBytes: number,
  turn?: Turn,
): Promise<Download> {
  const declared = Number(response.headers.get("content-length"));
  let buffer = new Uint8Array();
  let size = 0;
  let failure: string | undefined;
  const reader = response.body?.getReader();
  try {
    while (reader && size <= maxBytes) {
      const { value } = await reader.read();
      if (!value) break;
      const needed = size + value.length;
      const expected = needed <= declared ? declared : 4 * size;
      const capacity = Math.max(needed, Math.min(expected, maxBytes));
      await turn?.growTo(needed > buffer.length ? capacity : buffer.length);
      // Copied at once, because chunks that are kept stay in memory long after the reply has gone.
      if (needed > buffer.length) {
        const larger = new Uint8Array(capacity);
        larger.set(buffer);
        buffer = larger;
      }
      buffer.set(value, size);
      size = needed;
    }
  } catch (error) {
    failure = causeOf(error).message;
  }
  await reader?.cancel().catch(() => {});
  return { bytes: buffer.subarray(0, size), isTooLarge: size > maxBytes, failure };
}
