import JSZip from "jszip";
import { limits } from "../../limits.ts";
import { FILE_TOO_LARGE } from "../../project/load/load.ts";
import { fail, ok, type Result } from "../../result.ts";
import { isDescriptionPath } from "./kinds.ts";
import { decodeFiles } from "./text.ts";

/** The text of the wanted files in a zip. */
export async function readZip(
  bytes: Uint8Array,
  isWanted: (path: string) => boolean = isDescriptionPath,
): Promise<Result<Map<string, string>>> {
  const files = await unpackZip(bytes, isWanted);
  if (!files.ok) return files;
  return decodeFiles(Array.from(files.value, ([path, { content }]) => ({ path, blob: content })));
}

type Unpacked = { content: Blob; mode: number; date: Date };

/** Unpacking stops at the size limit, whatever the zip claims. */
export async function unpackZip(
  bytes: Uint8Array,
  isWanted: (path: string) => boolean,
): Promise<Result<Map<string, Unpacked>>> {
  if (bytes.length > limits.fileBytes) return fail(FILE_TOO_LARGE);
  const files = new Map<string, Unpacked>();
  let room = limits.fileBytes;
  try {
    for (const entry of Object.values((await JSZip.loadAsync(bytes)).files)) {
      // Older Windows tools write backslashes.
      const path = entry.name.replaceAll("\\", "/");
      if (entry.dir || !isWanted(path)) continue;
      const content = await unpack(entry, room);
      if (!content) {
        return fail(`The zip expands past the size limit of ${limits.fileBytes / 2 ** 20} MB.`);
      }
      room -= content.size;
      files.set(path, { content, mode: Number(entry.unixPermissions), date: entry.date });
    }
    return ok(files);
  } catch {
    return fail("The zip cannot be read: it is damaged or has a password.");
  }
}

type Chunk = Uint8Array<ArrayBuffer>;
// Documented, but missing from the library's typings.
type Streamable = { internalStream(type: "uint8array"): JSZip.JSZipStreamHelper<Chunk> };

function unpack(entry: JSZip.JSZipObject, room: number): Promise<Blob | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Chunk[] = [];
    let size = 0;
    const stream = (entry as unknown as Streamable).internalStream("uint8array");
    stream.on("data", (chunk) => {
      size += chunk.length;
      if (size <= room) return void chunks.push(chunk);
      stream.pause();
      resolve(undefined);
    });
    stream.on("error", reject).on("end", () => resolve(new Blob(chunks)));
    stream.resume();
  });
}
