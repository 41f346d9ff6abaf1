// Apart from the importers, so that a file can be sorted without loading them.

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0xff) < 8;

/** Which files of a folder or zip are worth reading: no dependencies, and nothing hidden. */
export const isDescriptionPath = (path: string): boolean =>
  /\.(json|ya?ml)$/i.test(path) && !/(^|\/)(\.[^./]|node_modules\/|__MACOSX\/)/.test(path);
