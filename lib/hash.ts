import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

let sha256Of = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** For a program that has a native SHA-256 in hex. A browser's gives only a promise. */
export function takeSha256From(native: typeof sha256Of): void {
  sha256Of = native;
}

/** Line endings and a byte-order mark do not count: Windows changes them without anyone editing. */
export function hashText(text: string): string {
  const plain = text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return sha256Of(plain).slice(0, 24);
}
