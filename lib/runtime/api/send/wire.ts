// One request and its reply, with no redirect followed and no retry.
import type { Outgoing } from "../request/request.ts";

/** The parts of a `Response` that are used. Its body comes decompressed. */
export type Incoming = Pick<Response, "ok" | "status" | "statusText" | "headers"> & {
  body: { getReader(): BodyReader } | null;
};

export type BodyReader = { read(): Promise<{ value?: Uint8Array }>; cancel(): Promise<void> };

/** What went wrong with the connection. Before it `wasOpen`, nothing can have been sent. */
export type Broken = { reason: string; wasOpen: boolean };

export type Send = (request: Outgoing, signal: AbortSignal) => Promise<Incoming | Broken>;

/** Node says only "fetch failed", and keeps the reason in `cause`. */
export function causeOf(error: unknown): { message: string; code?: string } {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return { message: String(error) };
  return error.cause instanceof Error ? causeOf(error.cause) : error;
}
