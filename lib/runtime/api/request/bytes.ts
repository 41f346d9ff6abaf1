export type Bytes = Uint8Array<ArrayBuffer>;

/** Takes bytes as they are, and decodes a string as base64. */
export function toBytes(value: unknown, label: string): Bytes {
  if (value instanceof Uint8Array) return new Uint8Array(value);
  let characters: string;
  try {
    characters = atob(value as string);
  } catch {
    throw new Error(`${label} is not base64. Encode the bytes as base64, with no "data:" prefix.`);
  }
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
