import { toBase64 } from "../base64.ts";
import { readPositive } from "../environment.ts";
import { secretMask } from "../secrets.ts";
import { toBytes, type Bytes } from "./bytes.ts";
import { isRecord, parseJson } from "./json.ts";
import { essenceOf, isJsonType, isTextType } from "./media.ts";
import { download, retryAfter } from "./transport.ts";

export type Reply<Data = unknown> = {
  status: number;
  statusText: string;
  headers: Headers;
  /** The media type, without parameters. */
  type: string;
  /** Parsed JSON, text, bytes, or undefined for an empty reply. A 64-bit integer is a string. */
  data: Data;
};

const DEFAULT_MAX_DOWNLOAD_BYTES = 10_000_000;
const MAX_EXPLANATION_CHARS = 4_000;

/** An error status. The message holds the API's own explanation. */
export class ApiError extends Error {
  readonly status: number;
  readonly reply: Reply;

  constructor(what: string, reply: Reply, advice = "") {
    const wait = retryAfter(reply);
    const lines = [
      `${what} failed with ${statusOf(reply)}.`,
      explanationOf(reply),
      wait ? `The API asks to wait ${Math.ceil(wait / 1000)} s before trying again.` : "",
      advice,
    ];
    super(lines.filter(Boolean).join("\n"));
    this.status = reply.status;
    this.reply = reply;
  }
}

export function statusOf({ status, statusText }: Reply): string {
  return `${status} ${statusText}`.trim();
}

function explanationOf({ data = "" }: Reply): string {
  if (data instanceof Uint8Array) return "";
  const text = typeof data === "string" ? data.trim() : JSON.stringify(data);
  if (text.length <= MAX_EXPLANATION_CHARS) return text;
  return `${text.slice(0, MAX_EXPLANATION_CHARS).replace(/\p{Surrogate}$/u, "")}… [cut]`;
}

/** Secrets are masked here, so that nothing which is made from a reply can show one. */
export async function readReply(
  response: Response,
  { secrets, asJson }: { secrets: string[]; asJson: boolean },
): Promise<Reply> {
  const maxBytes = readPositive("MAX_DOWNLOAD_BYTES", DEFAULT_MAX_DOWNLOAD_BYTES);
  const { bytes, isComplete } = await download(response, maxBytes);
  if (!isComplete && response.ok) {
    throw new Error(
      `The request succeeded, but its reply is larger than ${maxBytes} bytes (MAX_DOWNLOAD_BYTES). ` +
        "Ask for less: use a narrower filter, a smaller page or fewer fields.",
    );
  }
  const mask = secretMask(secrets);
  const contentType = response.headers.get("content-type") ?? "";
  const headers = new Headers([...response.headers].map(([name, value]) => [name, mask(value)]));
  const head = { status: response.status, statusText: mask(response.statusText), headers };
  const type = essenceOf(contentType);

  if (bytes.length === 0) return { ...head, type, data: undefined };
  const text = decode(bytes, contentType, !response.ok);
  if (text === undefined) return { ...head, type, data: maskBytes(bytes, mask) };
  const data = asJson || !type || isJsonType(type) ? parseOrKeep(text) : text;
  return { ...head, type, data: maskData(data, mask) };
}

/** Undefined for bytes that are not text. */
function decode(bytes: Bytes, contentType: string, expectsText: boolean): string | undefined {
  const [, label = ""] = /;\s*charset="?([\w-]+)/i.exec(contentType) ?? [];
  const isUtf8 = /^utf-?8/i.test(label);
  const mayBeText =
    !contentType || isTextType(contentType) || (isUtf8 && contentType.startsWith("application/"));
  if (!expectsText && !mayBeText) return undefined;
  try {
    // Text that is not what it claims to be is kept as bytes, rather than damaged.
    const fatal = !expectsText && !isJsonType(contentType);
    return new TextDecoder(isUtf8 || !label ? "utf-8" : label, { fatal }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** A reply that is labelled JSON and is not still reaches the caller, as text. */
function parseOrKeep(text: string): unknown {
  try {
    return text.trim() ? parseJson(text) : undefined;
  } catch {
    return text;
  }
}

type Mask = (text: string) => string;

function maskBytes(bytes: Bytes, mask: Mask): Bytes {
  const characters = atob(toBase64(bytes));
  const masked = mask(characters);
  return masked === characters ? bytes : toBytes(btoa(masked), "The reply");
}

function maskData(data: unknown, mask: Mask): unknown {
  if (typeof data === "string") return mask(data);
  if (typeof data === "number")
    return mask(String(data)) === String(data) ? data : mask(String(data));
  if (Array.isArray(data)) return data.map((item) => maskData(item, mask));
  if (!isRecord(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [mask(key), maskData(item, mask)]),
  );
}
