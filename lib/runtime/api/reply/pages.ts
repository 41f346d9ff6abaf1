// Follows the pages of a list, and joins them into one reply that says where to go on.
import type { Context } from "../../core/context.ts";
import { maxResultChars } from "../../core/environment.ts";
import { chooseFields } from "./fields.ts";
import { HeaderList } from "../send/header-list.ts";
import { describeHeaders, nextLinkOf } from "./headers.ts";
import { isRecord } from "../json.ts";
import { describeUnmatched, keepFields, offerChoice, roomForPaths } from "./keep.ts";
import { PARTIAL } from "./partial.ts";
import { joinLists, valueAt, withValue } from "./paths.ts";
import type { Reply } from "./reply.ts";

/** Where a reply has what. Each is a dotted path. */
export type PageShape = {
  /** The list. Empty when the reply is the list. */
  items: string;
  /** The next page's cursor or address. It may also be the name of a header. */
  next?: string;
  /** What is false or empty on the last page. */
  more?: string;
  /** The fields to keep, whatever the caller chooses. */
  keep?: string[];
};

export type Pages = PageShape & {
  /** With "item", the cursor is the field `next` of a page's last item. */
  by: "cursor" | "item" | "page" | "offset";
  /** The number of all pages, or for an offset of all items. */
  total?: string;
  /** The first page's number or offset. Left out, page 1 or offset 0. */
  first?: number;
};

/** What the caller asked for. `names` are those of the inputs, for the note on how to go on. */
export type Wanted = {
  /** The first page's position, from the API's own input. */
  start?: unknown;
  /** Left out, one page. */
  maxItems?: number;
  resume?: string;
  fields?: string[];
  names: { resume: string; fields?: string };
};

/** How one kind of paging gets from page to page. An undefined position is the first page. */
export type Walk = {
  send(position: unknown): Promise<Reply>;
  /** Undefined after the last page. */
  after(position: unknown, reply: Reply, items: unknown[]): unknown;
  /** Whether a position may be given to a caller, and be taken from one. */
  isResumable(position: unknown): boolean;
};

type CallContext = Pick<Context, "signal" | "progress">;

/** The page at `from`, how many items from its start on have been shown, and the page before it. */
type Place = { from: unknown; skip: number; before?: string };

const MAX_PAGES = 40;
/** Hosts give a call a minute, and one more request may take half of that. */
const MAX_MS = 25_000;
/** What the note on how to go on takes, without its paths and its position. */
const NOTE_CHARS = 500;

const sizeOf = (value: unknown): number => JSON.stringify(value).length;
const isSet = (value: unknown): boolean => value !== undefined && value !== null && value !== "";

export function nextOf({ data, headers }: Reply, path = ""): unknown {
  const next = valueAt(data, path) ?? new Map(headers).get(path.toLowerCase());
  return path && isSet(next) && next !== false ? next : undefined;
}

/** `send` gets the cursor, page number or offset of the page to ask for. */
export function followPages(
  send: (position: unknown) => Promise<Reply>,
  pages: Pages,
  wanted: Wanted,
  context: CallContext,
): Promise<Reply> {
  const { by, next = "", first = by === "page" ? 1 : 0 } = pages;
  function after(position: unknown, reply: Reply, items: unknown[]): unknown {
    if (by === "cursor") return nextOf(reply, next);
    if (items.length === 0) return undefined;
    if (by === "item") return valueAt(items.at(-1), next) ?? undefined;
    const following = Number(position ?? first) + (by === "page" ? 1 : items.length);
    const total = Number(nextOf(reply, pages.total));
    const hasOnlyLinksBack =
      /\brel="?(prev|first|last)/.test(reply.headers.get("link") ?? "") && !nextLinkOf(reply);
    if (following - first >= total || hasOnlyLinksBack) return undefined;
    return typeof position === "string" ? String(following) : following;
  }
  const shape = by === "cursor" ? pages : { ...pages, next: undefined };
  // Asked for no page, some APIs give the whole list. So going on counts from the first page.
  const goesOn = wanted.maxItems !== undefined || Boolean(wanted.resume);
  const start = wanted.start ?? (by === "page" && goesOn ? first : undefined);
  // DynamoDB and Elasticsearch have cursors that are an object or a list.
  const isResumable = (position: unknown): boolean =>
    by === "cursor" || (typeof position !== "object" && (by !== "page" || start !== undefined));
  return walkPages({ send, after, isResumable }, shape, { ...wanted, start }, context);
}

export async function walkPages(
  walk: Walk,
  shape: PageShape,
  { start, maxItems, resume, fields, names }: Wanted,
  { signal, progress }: CallContext,
): Promise<Reply> {
  const place = resume ? readPlace(resume, names.resume, walk) : { from: undefined, skip: 0 };
  place.from ??= start;
  const deadline = Date.now() + MAX_MS;
  const [notes, seen] = [new Set<string>(), new Set([place.before])];
  let [position, toSkip, shown] = [place.from, place.skip, 0];
  let joined: Reply | undefined;

  const end = (last: Reply, note: string): Reply => ({ ...last, notes: [...notes, note] });
  const pause = (last: Reply, reason = "", advice = ""): Reply =>
    end(
      last,
      `This shows ${shown} items, and ${PARTIAL.paged}.${reason} To go on, call again with the ` +
        `same arguments and ${names.resume}: ${JSON.stringify(writePlace(place))}.${advice}`,
    );

  for (let count = 0; ;) {
    let page: Reply;
    try {
      page = await walk.send(position);
    } catch (error) {
      signal.throwIfAborted();
      if (!joined) throw error;
      return pause(joined, ` The next page failed: ${(error as Error).message.slice(0, 300)}`);
    }
    const items = valueAt(page.data, shape.items);
    const kept = withFields(page, shape.keep, fields);
    if (!Array.isArray(items)) {
      // Many APIs leave an empty list out.
      const isEmpty = !isSet(items) && page.isComplete && typeof page.data !== "string";
      if (!joined) return isEmpty && !maxItems ? kept : withNoList(kept, shape);
      if (isEmpty) return end(joined, `This shows ${shown} items, and no more follow.`);
      return pause(joined, ` The next page could not be read. ${page.notes.join(" ")}`.trimEnd());
    }
    // An API that ignores the position would be followed for ever.
    const fingerprint = digestOf(items.length > 0 ? items : [position]);
    if (seen.has(fingerprint)) {
      joined ??= { ...page, data: withValue(kept.data, shape.items, []) };
      const doubt = "The API then repeated a page, so the list may have more that cannot be read.";
      return end(joined, `This shows ${shown} items. ${doubt}`);
    }
    seen.add(fingerprint);
    for (const note of kept.notes) notes.add(note);

    const isLast = shape.more && !valueAt(page.data, shape.more);
    const following = isLast ? undefined : walk.after(position, page, items);
    // The notes must fit too: items that were cut later would be skipped by going on.
    const told = sizeOf([...notes, ...describeHeaders(page), place.from, following]);
    const room = maxResultChars() - NOTE_CHARS - told - (names.fields ? roomForPaths() : 0);

    const from = Math.min(toSkip, items.length);
    const wantedEnd = Math.min(items.length, from + (maxItems ?? Infinity) - shown);
    const earlier = joined?.data;
    const upTo = (to: number): unknown => withItems(earlier, kept.data, shape.items, from, to);
    const least = Math.min(wantedEnd, shown > 0 ? from : from + 1);
    const to = lastThatFits(least, wantedEnd, (at) => sizeOf(upTo(at)) <= room);
    const advice = to < wantedEnd ? offerChoice(names.fields, kept.data) : "";
    if (joined && to === from && to < wantedEnd) return pause(joined, " No more fit.", advice);

    joined = { ...page, data: upTo(to) };
    if (toSkip < items.length || toSkip === 0) count++;
    toSkip -= from;
    shown += to - from;
    place.skip += to - from;
    if (to < items.length)
      return pause(withoutNext(joined, shape), to < wantedEnd ? " No more fit." : "", advice);

    position = following;
    if (position === undefined) {
      if (count === 1 && !resume && !maxItems) return kept;
      const isStuck = valueAt(page.data, shape.more ?? "") === true;
      const rest = isStuck ? `${PARTIAL.paged}, but the API does not say where` : "no more follow";
      return end(joined, `This shows ${shown} items, and ${rest}.`);
    }
    if (walk.isResumable(position))
      Object.assign(place, { from: position, skip: toSkip, before: fingerprint });
    if (maxItems ? shown >= maxItems : shown > 0 || !resume) return pause(joined);
    if (count >= MAX_PAGES || Date.now() > deadline)
      return pause(joined, " One call reads only so many pages.");
    await progress(shown, maxItems);
  }
}

function withFields(page: Reply, keep: string[] = [], fields?: string[]): Reply {
  if (keep.length === 0) return chooseFields(page, fields);
  const data = keepFields(page.data, keep);
  const notes = [...page.notes, ...describeUnmatched(page.data, data, keep)];
  return chooseFields({ ...page, data, notes }, fields);
}

function withNoList(reply: Reply, { items }: PageShape): Reply {
  const note = `The reply has no list${items && ` at ${items}`}, so no more pages were read.`;
  return { ...reply, notes: [...reply.notes, note] };
}

/** A page with a part of its items, after those of the earlier pages. */
function withItems(
  earlier: unknown,
  page: unknown,
  path: string,
  from: number,
  to: number,
): unknown {
  const [before = [], items] = [earlier, page].map((data) => valueAt(data, path));
  // The chosen fields may leave the list out.
  if (!Array.isArray(items) || !Array.isArray(before)) return page;
  const beside = joinLists(withValue(earlier, path, []), withValue(page, path, []));
  return withValue(beside, path, [...before, ...items.slice(from, to)]);
}

/** In the middle of a page, the API's own way to the next one would skip items. */
function withoutNext(reply: Reply, { next = "", more = "" }: PageShape): Reply {
  const told = [next, more].filter((path) => path && isRecord(reply.data));
  const data = told.reduce((value, path) => withValue(value, path, undefined), reply.data);
  const headers = [...reply.headers].filter(
    ([name]) => name !== next.toLowerCase() && !/link|next/.test(name),
  );
  return { ...reply, data, headers: new HeaderList(headers) };
}

function lastThatFits(least: number, most: number, fits: (count: number) => boolean): number {
  if (fits(most)) return most;
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (fits(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

/** Short, since a caller has to copy it. */
function digestOf(items: unknown[]): string {
  const text = JSON.stringify(items);
  let digest = 0x811c9dc5;
  for (let at = 0; at < text.length; at++)
    digest = Math.imul(digest ^ text.charCodeAt(at), 0x01000193);
  return (digest >>> 0).toString(36);
}

/** Text stays readable, and any other position is marked as JSON. */
function writePlace({ from, skip, before }: Place): string {
  const head = before ? `${skip}.${before}` : String(skip);
  if (from === undefined) return head;
  return typeof from === "string" ? `${head}:${from}` : `${head}@${JSON.stringify(from)}`;
}

function readPlace(text: string, input: string, walk: Walk): Place {
  const [, skip, before, mark, rest = ""] =
    /^(\d{1,9})(?:\.(\w+))?(?:([:@])(.+))?$/s.exec(text) ?? [];
  try {
    const from: unknown = mark === "@" ? JSON.parse(rest) : mark && rest;
    if (skip && (from === undefined || walk.isResumable(from)))
      return { from, skip: Number(skip), before };
  } catch {
    // Refused below, as any other text is.
  }
  throw new Error(`${input} takes only what an earlier result of this tool gave for it.`);
}
