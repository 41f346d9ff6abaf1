import { addAbortSignal, pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";

type Chunks = AsyncIterableIterator<Buffer>;
type Decoder = (firstByte: number) => Transform;

/** Each takes memory, and one header can name thousands. */
const MAX_CODINGS = 5;
// Browsers accept a stream that lacks its end mark, so some servers leave that out.
const LENIENT = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const LENIENT_BROTLI = { finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH };

const DECODERS = new Map<string, Decoder>([
  ["gzip", () => zlib.createGunzip(LENIENT)],
  ["x-gzip", () => zlib.createGunzip(LENIENT)],
  ["br", () => zlib.createBrotliDecompress(LENIENT_BROTLI)],
  // Some servers leave out zlib's header, whose first byte ends in 8.
  ["deflate", (first) => (first % 16 === 8 ? zlib.createInflate : zlib.createInflateRaw)(LENIENT)],
]);

/** Decodes only as far as is read. A body with an unknown coding stays as it came. */
export function decompressed(
  chunks: Chunks,
  contentEncoding: string | null,
  signal: AbortSignal,
): Chunks {
  const codings = contentEncoding?.toLowerCase().split(",") ?? [];
  const decoders = codings.flatMap((coding) => DECODERS.get(coding.trim()) ?? []);
  if (decoders.length < codings.length || codings.length > MAX_CODINGS) return chunks;
  return decoders.reduceRight((coded, decoder) => decoded(coded, decoder, signal), chunks);
}

async function* decoded(chunks: Chunks, decoderFor: Decoder, signal: AbortSignal): Chunks {
  const first = await chunks.next();
  if (first.done) return;
  // A small body that has all arrived can still take hours to decode.
  const decoder = addAbortSignal(signal, decoderFor(first.value[0] ?? 0));
  decoder.write(first.value);
  // A failure reaches the reader through the decoder.
  yield* pipeline(chunks, decoder, () => {});
}
