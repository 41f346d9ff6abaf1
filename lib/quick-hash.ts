/** FNV-1a, for many short texts of which none is a secret. It can go on from the hash of a text's start. */
export function quickHash(text: string, hash = 0x811c9dc5 | 0): number {
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash;
}
