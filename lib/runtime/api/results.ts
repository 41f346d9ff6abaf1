// Turns an API's reply into what a handler returns.
import { toBase64 } from "../base64.ts";
import type { Content, ResourceReply } from "../context.ts";
import { ASK_FOR_LESS, maxResultChars } from "../results.ts";
import { isRecord } from "./json.ts";
import { statusOf, type Reply } from "./reply.ts";

/** Model APIs refuse any other kind of image, and with it the whole conversation. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
/** 5 MB as base64, which is the most that model APIs take. */
const MAX_FILE_BYTES = 3_750_000;
const TELLING_HEADERS = /^(location|etag|last-modified|allow|content-(type|length|range))$/;

/** For a tool with no output schema: text, or an image, a sound or a file. */
export function toolReply(reply: Reply): string | Content {
  const { data } = reply;
  if (data === undefined) return describeEmpty(reply);
  if (!(data instanceof Uint8Array)) return withNextPage(textOf(data), reply);

  const base64 = toBase64(withinFileLimit(data));
  const mimeType = reply.type || "application/octet-stream";
  if (IMAGE_TYPE.test(mimeType)) return { content: [{ type: "image", data: base64, mimeType }] };
  if (mimeType.startsWith("audio/"))
    return { content: [{ type: "audio", data: base64, mimeType }] };
  return {
    content: [{ type: "resource", resource: { uri: "api:reply", mimeType, blob: base64 } }],
  };
}

/** For a tool with an output schema, which must be an object. Anything else becomes its `result`. */
export function toolOutput(reply: Reply): Record<string, unknown> {
  const { data = describeEmpty(reply) } = reply;
  const value =
    data instanceof Uint8Array ? { mimeType: reply.type, base64: toBase64(data) } : data;
  const output = isRecord(value) ? value : { result: value };
  const size = JSON.stringify(output).length;
  if (size <= maxResultChars()) return output;
  const note = { _cut: cutNote(size) };
  const room = maxResultChars() - JSON.stringify(note).length;
  return { ...note, ...(startOf(output, room) as object) };
}

export function resourceReply({ data = "" }: Reply): ResourceReply {
  if (data instanceof Uint8Array) return withinFileLimit(data);
  const text = textOf(data);
  if (text.length <= maxResultChars()) return typeof data === "object" && data ? data : text;
  return `${startOfText(text, maxResultChars())}\n[${cutNote(text.length)}]`;
}

/** Where only a header tells of more pages, the first would pass for the whole list. */
function withNextPage(text: string, { headers }: Reply): string | Content {
  const [, next] = /<([^<>]*)>[^<]*\brel="?next\b/i.exec(headers.get("link") ?? "") ?? [];
  if (!next) return text;
  const texts = [text, `There is a next page: ${next}`];
  return { content: texts.map((each) => ({ type: "text", text: each })) };
}

function textOf(data: unknown): string {
  return typeof data === "string" && data ? data : JSON.stringify(data);
}

function describeEmpty(reply: Reply): string {
  const headers = [...reply.headers]
    .filter(([name, value]) => TELLING_HEADERS.test(name) && value !== "0")
    .map(([name, value]) => `\n${name}: ${value}`);
  return `The request succeeded (${statusOf(reply)}), and the reply has no body.${headers.join("")}`;
}

function withinFileLimit(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new Error(
    `The request succeeded, but its reply is a file of ${bytes.length} bytes, and hosts take at ` +
      `most ${MAX_FILE_BYTES}. Ask for a smaller one, or for a part of it.`,
  );
}

function cutNote(size: number): string {
  return `Cut to about the first ${maxResultChars()} of ${size} characters. ${ASK_FOR_LESS}`;
}

function startOfText(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/\p{Surrogate}$/u, "");
}

/** As much of a value, from its start, as fits in `room` characters of JSON. */
function startOf(value: unknown, room: number): unknown {
  if (typeof value === "string") {
    let text = startOfText(value, room);
    // Escapes make JSON longer than its text.
    while (text && JSON.stringify(text).length > room) text = startOfText(text, text.length * 0.95);
    return text || undefined;
  }
  if (typeof value !== "object" || value === null || room < 2) return undefined;
  const kept: [string, unknown][] = [];
  let left = room - 2;
  for (const [key, item] of Object.entries(value)) {
    left -= Array.isArray(value) ? 1 : JSON.stringify(key).length + 2;
    const size = JSON.stringify(item).length;
    // Half of a list's item would pass for a whole one, so only the first may be cut.
    const mayCut = !Array.isArray(value) || kept.length === 0;
    const part = size <= left ? item : mayCut ? startOf(item, left) : undefined;
    if (part !== undefined) kept.push([key, part]);
    if (size > left) break;
    left -= size;
  }
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}
