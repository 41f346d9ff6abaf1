import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** Line endings and a byte-order mark do not count: Windows changes them without anyone editing. */
export function hashText(text: string): string {
  return bytesToHex(
    sha256(new TextEncoder().encode(text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"))).subarray(
      0,
      12,
    ),
  );
}
