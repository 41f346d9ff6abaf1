import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Line endings and a byte-order mark do not count: Windows changes them without anyone editing. */
export function hashText(text: string): string {
  const plain = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return bytesToHex(sha256(utf8ToBytes(plain))).slice(0, 24);
}
