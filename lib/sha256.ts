import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** In hexadecimal. The package's bundles replace this file with scripts/node-only/sha256.ts. */
export const sha256Of = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));
