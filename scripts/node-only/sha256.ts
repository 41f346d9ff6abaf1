import { createHash } from "node:crypto";

/** Node's own is many times as fast as the one that the page needs. */
export const sha256 = (bytes: Uint8Array): Uint8Array =>
  createHash("sha256").update(bytes).digest();
