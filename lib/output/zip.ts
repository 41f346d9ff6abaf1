import JSZip from "jszip";
import type { GeneratedFile } from "../emit/file.ts";

// A fixed date, and no folder entries (they would carry the clock's), keep the bytes the same.
const entryOptions = {
  date: new Date(Date.UTC(2000, 0, 1)),
  createFolders: false,
  unixPermissions: 0o100644,
};

/** One folder, named after the server. The same files give the same bytes everywhere. */
export function zipProject(compilation: {
  folder: string;
  files: readonly Pick<GeneratedFile, "path" | "text">[];
}): Promise<Uint8Array> {
  const zip = new JSZip();
  // JSZip's own encoder differs between Node and browsers on unpaired surrogates.
  const encoder = new TextEncoder();
  for (const file of compilation.files) {
    zip.file(`${compilation.folder}/${file.path}`, encoder.encode(file.text()), entryOptions);
  }
  return zip.generateAsync({ type: "uint8array", platform: "UNIX", compression: "DEFLATE" });
}
