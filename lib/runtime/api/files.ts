// Uploads from, and downloads to, the one folder that a setting names.
import { createHash } from "node:crypto";
import { constants, mkdir, open, realpath, writeFile } from "node:fs/promises";
import { basename, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Context } from "../core/context.ts";
import { maxResultChars, readPositive } from "../core/environment.ts";
import { requireSetting } from "./client.ts";
import { fileNameOf } from "./reply/headers.ts";
import type { Reply } from "./reply/reply.ts";
import type { SavedReply } from "./reply/results.ts";
import { isGiven } from "./request/styles.ts";

type CallContext = Pick<Context, "signal" | "settings" | "caller">;

type Upload = {
  /** The name of the input for the content, which a message may have to give. */
  name: string;
  content: unknown;
  path: string | string[] | undefined;
  required?: boolean;
};

const DEFAULT_MAX_UPLOAD_BYTES = 100_000_000;
const MAX_STEM_CHARS = 60;
/** What the words about a saved file take. */
const NOTE_CHARS = 1000;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** The content as the caller gave it, or the bytes of each file that the caller named. */
export async function upload(
  { name, content, path, required }: Upload,
  setting: string,
  context: CallContext,
): Promise<unknown> {
  if (!path?.length) {
    if (required && !isGiven(content)) throw new Error(`Give ${name}, or its path.`);
    return content;
  }
  // Some models give an empty value for each input that they do not use.
  if ([content].flat().some(Boolean)) throw new Error(`Give ${name} or its path, not both.`);
  const folder = await folderOf(setting, context);
  const files = await Promise.all([path].flat().map((each) => readInside(folder, each, setting)));
  return Array.isArray(path) ? files : files[0];
}

async function folderOf(setting: string, context: CallContext): Promise<string> {
  const folder = requireSetting(context, setting);
  // A host starts a server in any folder, so a relative path could open up any.
  const real = isAbsolute(folder) && (await realpath(folder).catch(() => undefined));
  if (!real)
    throw new Error(`The setting ${setting} must be the absolute path of a folder that exists.`);
  if (!context.caller) return real;
  // One caller's download must not become another's upload. Two ids can look alike as a name.
  const { id } = context.caller;
  const hash = createHash("sha256").update(id).digest("hex").slice(0, 32);
  const own = join(real, `${id.slice(0, MAX_STEM_CHARS).replace(/\W/g, "_")}-${hash}`);
  await mkdir(own, { recursive: true });
  return own;
}

async function readInside(folder: string, path: string, setting: string): Promise<Uint8Array> {
  // One message for all, so that it does not tell what exists outside the folder.
  const refusal = new Error(`"${path}" is not a file inside the folder ${setting} (${folder}).`);
  const given = path.startsWith("file:") ? fileURLToPath(path) : path;
  const real = await realpath(resolve(folder, given)).catch(() => folder);
  const inside = relative(folder, real);
  if (!inside || inside.split(sep)[0] === ".." || isAbsolute(inside)) throw refusal;

  // Without O_NONBLOCK, opening a named pipe waits for ever.
  const file = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw refusal;
    if (stats.nlink > 1)
      throw new Error(`"${path}" is a hard link, so it may be a file from elsewhere. Copy it.`);
    const most = readPositive("MAX_UPLOAD_BYTES", DEFAULT_MAX_UPLOAD_BYTES);
    if (stats.size > most)
      throw new Error(`"${path}" is larger than ${most} bytes (MAX_UPLOAD_BYTES).`);
    return Object.assign(await file.readFile(), { fileName: basename(given) });
  } finally {
    await file.close();
  }
}

/** A reply that is a file becomes a link to a new file in the folder. Any other stays as it is. */
export async function saveFile(
  reply: Reply,
  setting: string,
  context: CallContext,
): Promise<SavedReply> {
  const { data, type, isComplete } = reply;
  const bytes = data instanceof Uint8Array ? data : reply.file;
  if (!bytes || data === undefined || !isComplete) return reply;
  const fits = bytes !== data && JSON.stringify(data).length < maxResultChars() - NOTE_CHARS;
  // Some APIs call each of their JSON replies an attachment.
  if (fits && typeof data !== "string") return reply;
  try {
    const path = await writeNew(await folderOf(setting, context), safeNameOf(reply), bytes);
    const mimeType = type || "application/octet-stream";
    const link = { uri: pathToFileURL(path).href, name: basename(path), mimeType };
    const saved = { savedAs: path, bytes: bytes.length, ...(fits && { text: data }) };
    return { ...reply, data: saved, link };
  } catch (error) {
    // The request has succeeded, so this is no failure of the call.
    const note = `The file was not saved. ${(error as Error).message}`;
    return { ...reply, notes: [...reply.notes, note] };
  }
}

/** The API's name for it, as a plain file that is not hidden. */
function safeNameOf(reply: Reply): string {
  const [, subtype = "bin"] = /\/(?:x-)?([a-z\d]{2,5})$/.exec(reply.type) ?? [];
  const name = (fileNameOf(reply) ?? "")
    .replace(/[\p{C}<>:"|?*]/gu, "_")
    .replace(/^[.\s]+|[.\s]+$/g, "");
  return RESERVED_ON_WINDOWS.test(name) ? `_${name}` : name || `download.${subtype}`;
}

async function writeNew(folder: string, name: string, data: Uint8Array): Promise<string> {
  const extension = extname(name).slice(0, 12);
  const stem = Array.from(basename(name, extname(name)))
    .slice(0, MAX_STEM_CHARS)
    .join("");
  for (let count = 1; ; count++) {
    const path = join(folder, `${stem}${count > 1 ? `-${count}` : ""}${extension}`);
    try {
      // "wx" fails where anything has that name, a link included.
      await writeFile(path, data, { flag: "wx" });
      return path;
    } catch (error) {
      if ((error as { code?: string }).code !== "EEXIST") throw error;
    }
  }
}
