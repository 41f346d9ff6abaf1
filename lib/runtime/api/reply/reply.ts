import { ASK_FOR_LESS, readPositive } from "../../core/environment.ts";
import { holdsKey, isWordLike, secretMask } from "../../secrets/mask.ts";
import type { Bytes } from "../request/bytes.ts";
import { download } from "../send/download.ts";
import { HeaderList } from "../send/header-list.ts";
import { describeHeaders } from "./headers.ts";
import { isRecord, parseJson } from "../json.ts";
import { essenceOf, isJsonType, isTextType } from "../media.ts";
import { PARTIAL } from "./partial.ts";
import type { Turn } from "../send/turns.ts";
import type { Incoming } from "../send/wire.ts";

export type Reply<Data = unknown> = {
  status: number;
  statusText: string;
  headers: Headers;
  /** The media type, without parameters. */
  type: string;
  /** Parsed JSON, text, bytes, or undefined for an empty reply. A 64-bit integer is a string. */
  data: Data;
  /** An attachment as it arrived, unless it repeats a credential. */
  file?: Bytes;
  /** False when `data` is only the start of a stream, or is missing because it could not be read. */
  isComplete: boolean;
  /** Sentences on how `data` differs from what the API meant to send. */
  notes: string[];
  /** The address that was asked for, without credentials. */
  url?: string;
  /** Whether asking again could do the work again. */
  isOfWrite?: boolean;
};

type Mask = (text: string) => string;

const DEFAULT_MAX_DOWNLOAD_BYTES = 10_000_000;
const STREAM_TYPE = /(?<!octet)-stream$|ndjson$|jsonl$|json-seq$/;
/** Control characters that no text has, unlike tabs, line ends, separators and colour codes. */
const NOT_TEXT = /[\0-\u0006\u000e-\u001a]|^%PDF-/u; // oxlint-disable-line no-control-regex

export function statusOf({ status, statusText }: Pick<Reply, "status" | "statusText">): string {
  return `${status} ${statusText}`.trim();
}

/** Secrets are masked here, so that nothing which is made from a reply can show one. */
export async function readReply(
  response: Incoming,
  { secrets, expectsJson, turn }: { secrets: string[]; expectsJson: boolean; turn?: Turn },
): Promise<Reply> {
  const maxBytes = readPositive("MAX_DOWNLOAD_BYTES", DEFAULT_MAX_DOWNLOAD_BYTES);
  const { bytes, isTooLarge, failure } = await download(response, maxBytes, turn);
  let isComplete = !isTooLarge && failure === undefined;
  const type = essenceOf(response.headers.get("content-type") ?? "");
  const text = decode(bytes, response, isComplete);
  const reason = failure ?? `The reply is larger than ${maxBytes} bytes (MAX_DOWNLOAD_BYTES).`;
  const notes: string[] = [];

  let data: unknown;
  if (isComplete || !response.ok) {
    const isJson = !type || isJsonType(type) || (expectsJson && /^\s*[[{]/.test(text ?? ""));
    if (bytes.length > 0) data = text === undefined ? bytes : isJson ? parseOrKeep(text) : text;
    if (response.ok && isJsonType(type) && data === text && isBrokenJson(text))
      notes.push(`The request succeeded (${response.status}), but its reply is not valid JSON.`);
  } else if (!response.headers.has("content-length") && isStream(type, text)) {
    // The last line may be half of an event, or of a secret.
    data = text === undefined ? bytes : text.slice(0, text.lastIndexOf("\n") + 1) || text;
    notes.push(`${PARTIAL.stream}, so this is what had arrived. More may follow. ${reason}`);
  } else {
    notes.push(isTooLarge ? `${reason} ${ASK_FOR_LESS}` : `The reply broke off: ${reason}`);
  }

  if (data instanceof Uint8Array && holdsKey(data, secrets)) {
    [data, isComplete] = [undefined, false];
    notes.push("The reply is withheld: it is a file that repeats a credential of the request.");
  }
  let isMasked = false;
  const noting =
    (mask: Mask): Mask =>
    (plain) => {
      const masked = mask(plain);
      isMasked ||= masked !== plain;
      return masked;
    };
  const mask = noting(secretMask(secrets));
  // A key such as "admin" names a field, even where that is a password too.
  const maskKey = noting(secretMask(secrets.filter((secret) => !isWordLike(secret))));
  const maskHeader = secretMask(secrets);
  const headers = new HeaderList([...response.headers].map(([name, it]) => [name, maskHeader(it)]));
  const head = { status: response.status, statusText: mask(response.statusText), headers, type };
  if (secrets.length > 0) data = maskData(data, mask, maskKey);
  // Most headers are never shown, and a renewed cookie would bring the note to every reply.
  isMasked ||= describeHeaders({ headers, data }).some((line) => line.includes("[secret]"));
  if (isMasked) notes.push("Where the reply repeated a credential, it is masked as [secret].");
  const isAttached = /^\s*attachment/i.test(headers.get("content-disposition") ?? "");
  return { ...head, data, isComplete, notes, ...(isAttached && !isMasked && { file: bytes }) };
}

/** Whether the start of a reply is of use without its end. Of JSON, only one value to a line is. */
function isStream(type: string, text: string | undefined): boolean {
  if (STREAM_TYPE.test(type)) return true;
  if (!text) return false;
  return !isJsonType(type) || startsWithJsonLine(text);
}

function startsWithJsonLine(text: string): boolean {
  return typeof parseOrKeep(text.split("\n", 1).join()) === "object";
}

function isBrokenJson(unparsed = ""): boolean {
  return /^\s*[[{]/.test(unparsed) && !startsWithJsonLine(unparsed);
}

/** Undefined for bytes that are not text. The bytes decide, since media types are often wrong. */
function decode(bytes: Bytes, { ok, headers }: Incoming, isComplete: boolean): string | undefined {
  const contentType = headers.get("content-type") ?? "";
  const [, label = "utf-8"] = /;\s*charset="?(?!utf-?8|binary)([\w-]+)/i.exec(contentType) ?? [];
  // What is called text stays text with a few bytes that cannot be read, and so can be masked.
  const fatal = ok && !isTextType(contentType);
  try {
    const text = new TextDecoder(label, { fatal }).decode(bytes, { stream: !isComplete });
    return !ok || isJsonType(contentType) || !NOT_TEXT.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

/** A reply that is labelled JSON and is not still reaches the caller, as text. */
export function parseOrKeep(text: string): unknown {
  try {
    return text.trim() ? parseJson(text) : undefined;
  } catch {
    return text;
  }
}

function maskData(data: unknown, mask: Mask, maskKey: Mask): unknown {
  if (typeof data === "string") return mask(data);
  if (typeof data === "number") {
    const digits = String(data);
    return mask(digits) === digits ? data : mask(digits);
  }
  // In place, since a copy of a large reply would double its memory.
  if (Array.isArray(data)) data.forEach((item, at) => (data[at] = maskData(item, mask, maskKey)));
  if (!isRecord(data)) return data;
  let hasSecretKey = false;
  for (const key in data) {
    data[key] = maskData(data[key], mask, maskKey);
    hasSecretKey ||= maskKey(key) !== key;
  }
  if (!hasSecretKey) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [maskKey(key), value]));
}
