// Turns an API's reply into what a handler returns.
import { toBase64 } from "../../core/base64.ts";
import type { Content, ContentBlock, ResourceReply } from "../../core/context.ts";
import { ASK_FOR_LESS, maxResultChars } from "../../core/environment.ts";
import { describeHeaders, fileNameOf } from "./headers.ts";
import { isRecord } from "../json.ts";
import { isBlank, offerChoice, UNMATCHED } from "./keep.ts";
import { PARTIAL } from "./partial.ts";
import { parseOrKeep, statusOf, type Reply } from "./reply.ts";
import { shorten, type Cut, type Sizes } from "./shorten.ts";

/** The names of the tool's inputs with which a caller gets the rest of a list that was cut. */
export type Paging = { size?: string; offset?: string; fields?: string };

/** `link` is to the file that it was saved as. */
export type SavedReply = Reply & { link?: { uri: string; name: string; mimeType: string } };

/** Model APIs refuse any other kind of image, and with it the whole conversation. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
/** 5 MB as base64, which is the most that model APIs take. */
const MAX_FILE_BYTES = 3_750_000;
const MAX_CUTS_TOLD = 4;
const DONE_ALREADY = "The request succeeded: if it changes anything, do not send it again.";

/** For a tool with no output schema: text, or an image, a sound or a file, and then any notes. */
export function toolReply(reply: SavedReply, paging: Paging = {}): string | Content {
  const notes = notesOf(reply);
  if (isEmpty(reply)) return notes.join("\n");
  if (reply.link)
    return withNotes({ type: "resource_link", ...reply.link }, [textOf(reply.data), ...notes]);
  if (reply.data instanceof Uint8Array) return withNotes(fileBlock(reply, reply.data), notes);
  const { value, cut } = fitted(reply, notes, paging);
  const text = textOf(value);
  return cut || notes.length > 0 ? withNotes({ type: "text", text }, [cut, ...notes]) : text;
}

/** For a tool with an output schema, which must be an object. Anything else becomes its `result`. */
export function toolOutput(reply: SavedReply, paging: Paging = {}): Record<string, unknown> {
  const notes = notesOf(reply);
  if (isEmpty(reply)) return { result: notes.join("\n") };
  const { data } = reply;
  const given =
    data instanceof Uint8Array ? { mimeType: reply.type, base64: toBase64(data) } : data;
  const record = isRecord(given) ? given : { result: parsedIfLong(given, maxResultChars()) };
  const { value, cut } = fitted({ ...reply, data: record }, notes, paging);
  return {
    ...(value as object),
    ...reply.link,
    ...(cut && { _cut: cut }),
    ...(notes.length > 0 && { _notes: notes }),
  };
}

export function resourceReply(reply: Reply): ResourceReply {
  const notes = notesOf(reply);
  const { data } = reply;
  const { value, cut } =
    data instanceof Uint8Array
      ? { value: withinFileLimit(data), cut: "" }
      : fitted({ ...reply, data: isEmpty(reply) ? "" : data }, notes, {});
  // As an object, a reply such as { contents: [...] } would be taken for the protocol's own result.
  const isPassed = typeof value === "object" && value && !("contents" in value);
  const content = isPassed ? value : value === "" ? "" : textOf(value);
  const told = [cut, ...notes].filter(Boolean);
  return told.length > 0 ? { value: content, [Symbol.for("notes")]: told.join("\n") } : content;
}

/** Where a note says why nothing is left, `{}` would only mislead. */
function isEmpty({ data, notes }: Reply): boolean {
  return data === undefined || (notes.some((note) => note.startsWith(UNMATCHED)) && isBlank(data));
}

function notesOf(reply: Reply): string[] {
  const name = fileNameOf(reply);
  return [
    reply.status === 202 &&
      "The API accepted the request (202), and may not have finished the work.",
    reply.status !== 202 &&
      reply.data === undefined &&
      reply.isComplete &&
      `The request succeeded (${statusOf(reply)}), and the reply has no body.`,
    ...reply.notes,
    name !== undefined && `The file's name is ${name}`,
    ...describeHeaders(reply),
  ].filter((note) => note !== false);
}

function withNotes(block: ContentBlock, notes: string[]): Content {
  const text = notes.filter(Boolean).join("\n");
  return { content: text ? [block, { type: "text", text }] : [block] };
}

function textOf(data: unknown): string {
  return typeof data === "string" && data ? data : JSON.stringify(data);
}

function fileBlock(reply: Reply, bytes: Uint8Array): ContentBlock {
  // It is no error, since a model answers an error by sending the write again.
  if (reply.isOfWrite && bytes.length > MAX_FILE_BYTES)
    return { type: "text", text: `${DONE_ALREADY} ${describeTooLarge(bytes)}` };
  const data = toBase64(withinFileLimit(bytes));
  const mimeType = reply.type || "application/octet-stream";
  if (IMAGE_TYPE.test(mimeType)) return { type: "image", data, mimeType };
  if (mimeType.startsWith("audio/")) return { type: "audio", data, mimeType };
  const name = fileNameOf(reply);
  const uri = name ? `api:reply/${encodeURIComponent(name)}` : "api:reply";
  return { type: "resource", resource: { uri, mimeType, blob: data } };
}

function withinFileLimit(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= MAX_FILE_BYTES) return bytes;
  throw new Error(`${describeTooLarge(bytes)} Ask for a smaller one, or for a part of it.`);
}

function describeTooLarge({ length }: Uint8Array): string {
  return `The reply is a file of ${length} bytes, and hosts take at most ${MAX_FILE_BYTES}.`;
}

/** JSON under another media type is shown as it came, unless a cut would break it. */
function parsedIfLong(data: unknown, room: number): unknown {
  const isLong =
    typeof data === "string" && /^\s*[[{]/.test(data) && JSON.stringify(data).length > room;
  return isLong ? parseOrKeep(data) : data;
}

/** The value, shortened where it would not fit beside the notes, and what to say of that. */
function fitted(reply: Reply, notes: string[], paging: Paging): { value: unknown; cut: string } {
  const room = maxResultChars() - JSON.stringify({ _cut: "", _notes: notes }).length;
  const data = parsedIfLong(reply.data, room);
  const sizes: Sizes = new Map();
  // The words about a cut need room too, and depend on the cut.
  for (let reserved = 0; ;) {
    const cuts: Cut[] = [];
    const value = shorten(data, room - reserved, cuts, sizes);
    const told = describeCuts(cuts, paging, reply.isOfWrite);
    const cut = told && told + offerChoice(paging.fields, data);
    const needed = cut && JSON.stringify(cut).length;
    if (!needed || needed <= reserved) return { value, cut };
    reserved = needed + 20;
  }
}

function describeCuts(cuts: Cut[], { size, offset }: Paging, isOfWrite = false): string {
  if (cuts.length === 0) return "";
  const told = cuts
    .slice(0, MAX_CUTS_TOLD)
    .map(
      ({ path, shown, total, unit }) =>
        `${shown} of ${total} ${unit}${path && ` of ${path.slice(-100)}`}`,
    );
  const more = cuts.length > told.length ? ", and only the start of other fields" : "";
  const done = isOfWrite ? ` ${DONE_ALREADY}` : "";
  const start = `${PARTIAL.cut} it shows the first ${told.join(", ")}${more}.${done}`;
  const list = cuts.find(({ unit }) => unit === "items");
  if (!list) return `${start} ${ASK_FOR_LESS}`;
  const ways = [
    size && `call again with ${size} at most ${list.shown} and go on page by page`,
    offset && `call again with ${list.shown} added to ${offset}`,
  ].filter(Boolean);
  const advice = ways.length > 0 ? `To get them, ${ways.join(", or ")}.` : ASK_FOR_LESS;
  return `${start} Any cursor or next page that this reply gives would skip the rest. ${advice}`;
}
