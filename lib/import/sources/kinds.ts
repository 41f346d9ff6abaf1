// Apart from the importers, so that a file can be sorted without loading them.

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0xff) < 8;

const SKIPPED = /(^|\/)(\.[^./]|node_modules\/|__MACOSX\/)/;

/** Which files of a folder or zip are worth reading: no dependencies, and nothing hidden. */
export const isDescriptionPath = (path: string): boolean =>
  /\.(json|ya?ml|graphqls?|gql|sql)$/i.test(path) && !SKIPPED.test(path);

const ENTRY_MARK =
  /(^\uFEFF?|[\n{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d|_postman_id|getpostman\.com/;

export const isEntry = (text: string): boolean => ENTRY_MARK.test(text);

export const isSkippedFolder = (name: string): boolean => SKIPPED.test(`${name}/`);

export const isAddress = (text: string): boolean => /^\s*https?:\/\/\S+\s*$/i.test(text);
