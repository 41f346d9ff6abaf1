import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Line endings do not count, because Git on Windows changes them without anyone editing. */
export function hashText(text: string): string {
  return bytesToHex(
    sha256(new TextEncoder().encode(text.replaceAll("\r\n", "\n"))).subarray(0, 12),
  );
}
