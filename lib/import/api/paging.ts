// Recognises, by the names that APIs commonly use, how a reading operation gives its results.
import type { HttpRequest, Paging } from "../../project/types.ts";
import { defined } from "../../schema/json.ts";
import type { Slot } from "./body.ts";
import type { Details, ReplyField } from "./description.ts";

const MANY_FIELDS = 12;

// Each is tested on a name, or a reply's whole path, in lower case and without punctuation.
const CURSOR_PARAMETER =
  /^((next|page|nextpage|pagination|continuation|start|starting|skip)(cursor|token|marker|key)|cursor|marker|continuation|continue|(page)?after)$/;
const NEXT_CURSOR =
  /next(page)?(cursor|token|marker|key|offset|after)|(end|after)cursor$|cursors?(next|after)$|continuation(token)?$|paginationtoken$|^(metadata)?continue$|^lastid$/;
const NEXT = /next(page)?(url|uri|link|href)?$|links?next(href)?$|nextrecordsurl$/;
const PAGE_PARAMETER = /^(page(number|num|no|index)?|currentpage)$/;
const OFFSET_PARAMETER = /^((page)?offset|skip|start(at|index)?)$/;
/** These also name a bound in time, or a record's own number. Only their description tells. */
const AMBIGUOUS_PARAMETER = /^(after|offset|start(at)?)$/;
const NO_POSITION =
  /\b(date|datetime|timestamp|epoch|unix|utc|seconds|time ?zone|page number)\b|greater than (the|this)\b/i;
const HAS_MORE = /(has(more|next)(pages?|results|items)?|more(results|records)?|istruncated)$/;
const ALL_PAGES = /(totalpages|pagecount|lastpage|numpages|pagestotal|pag(ing|ination)pages)$/;
const ALL_ITEMS =
  /(^|meta|metadata|paging|pagination|page|info)(total(count|results|items|records|entries|elements|size)?|odatacount)$/;
const USUAL_LIST = /^(data|items|results?|values?|entries|records|content|elements|hits|rows)$/;
const SIDE_LIST = /^(errors?|warnings?|links|included|schemas|validationerrors)$/;

const wordOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const depthOf = ({ path }: ReplyField): number => (path ? path.split(".").length : 0);
const keyOf = ({ path }: ReplyField): string => wordOf(path.slice(path.lastIndexOf(".") + 1));
/** With its final dot. */
const parentOf = ({ path }: ReplyField): string => path.slice(0, path.lastIndexOf(".") + 1);
const aboutOf = ({ schema, description = "" }: Slot): string =>
  `${description} ${schema.description ?? ""} ${("format" in schema && schema.format) || ""}`;
const only = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

export function resultOptions(
  path: string,
  slots: Slot[],
  { replyFields, hasLinkHeader }: Details,
): Pick<HttpRequest, "chooseFields" | "paging"> {
  const fields = replyFields?.() ?? [];
  const lists = fields.filter(({ type }) => type === "array");
  const list = mainList(lists, path);
  const paging = list && pagingOf(slots, fieldsAbout(list, fields), hasLinkHeader);
  return defined({
    chooseFields: lists.length > 0 || fields.length > MANY_FIELDS || undefined,
    paging: paging && defined({ ...paging, items: list.path }),
  });
}

/** Undefined where several could be the one that the pages are of. */
function mainList(lists: ReplyField[], path: string): ReplyField | undefined {
  const main = lists.filter((list) => !SIDE_LIST.test(keyOf(list)));
  const outer = main.filter((list) => depthOf(list) === depthOf(main[0] ?? list));
  const subject = wordOf(/([^/{}.]+)(\.json)?\/?$/.exec(path)?.[1] ?? "");
  return (
    only(outer) ??
    only(outer.filter((list) => keyOf(list) === subject)) ??
    only(outer.filter((list) => USUAL_LIST.test(keyOf(list))))
  );
}

/** A part of the reply that has a list of its own may have pages of its own too. */
function fieldsAbout(list: ReplyField, fields: ReplyField[]): ReplyField[] {
  const others = fields
    .filter((field) => field.type === "array" && USUAL_LIST.test(keyOf(field)))
    .map(parentOf)
    .filter((parent) => !list.path.startsWith(parent));
  return fields.filter(
    ({ path, type }) => !/array|object/.test(type) && !others.some((at) => path.startsWith(at)),
  );
}

function mayBePosition(slot: Slot): boolean {
  if ((slot.in !== "query" && slot.in !== "body") || slot.schema.deprecated) return false;
  return !AMBIGUOUS_PARAMETER.test(wordOf(slot.name)) || !NO_POSITION.test(aboutOf(slot));
}

function pagingOf(
  slots: Slot[],
  fields: ReplyField[],
  hasLinkHeader = false,
): Omit<Paging, "items"> | undefined {
  const sent = slots.filter(mayBePosition);
  const slot = (pattern: RegExp): Slot | undefined => {
    const fitting = sent.filter(({ name }) => pattern.test(wordOf(name)));
    return fitting.find(({ name }) => !/after|start_?at/i.test(name)) ?? fitting[0];
  };
  const field = (pattern: RegExp, type = /./): ReplyField | undefined =>
    fields.find((each) => pattern.test(wordOf(each.path)) && type.test(each.type || "string"));

  const flag = field(HAS_MORE, /boolean/)?.path;
  const next = field(NEXT, /string|integer/);
  const isLink = next && /url|uri|link|href|https?:/i.test(`${next.path} ${next.about()}`);
  const [page, offset] = [slot(PAGE_PARAMETER), slot(OFFSET_PARAMETER)];
  const nextCursor = field(NEXT_CURSOR, /string|integer/);

  // Some APIs call an opaque cursor "page" or "offset".
  const opaque = [page, offset].find((each) => each?.schema.type === "string");
  const cursor = slot(CURSOR_PARAMETER);
  const numbered = [page, offset].find((each) => /integer|number/.test(each?.schema.type ?? ""));
  const total = field(numbered === page ? ALL_PAGES : ALL_ITEMS, /integer|number/)?.path;
  // Where both are offered, the cursor may have to be asked for.
  const named = cursor ?? opaque;
  const namesake = ({ name }: Slot): ReplyField | undefined =>
    fields.find((each) => keyOf(each) === wordOf(name) && each.type === "string");
  // A reply's "page" is the one that was asked for.
  const given =
    nextCursor ?? (isLink ? undefined : next) ?? (named && named !== page && namesake(named));
  if (named && given && !(numbered && total))
    return { by: "cursor", parameter: named.name, next: given.path, more: flag };

  const after = slot(flag ? /^(startingafter|after(id)?)$/ : /^startingafter$/);
  const told = after && namesake(after);
  if (told) return { by: "cursor", parameter: after.name, next: told.path, more: flag };
  if (after && (flag || /\bid\b/i.test(aboutOf(after))))
    return { by: "item", parameter: after.name, next: "id", more: flag };
  if (numbered && (total || (!cursor && numbered.name !== "start"))) {
    const by = numbered === page ? "page" : "offset";
    return {
      by,
      parameter: numbered.name,
      more: flag ?? next?.path,
      total,
      first: firstOf(numbered, by),
    };
  }
  if (isLink) return { by: "link", next: next.path };
  return hasLinkHeader ? { by: "link" } : undefined;
}

/** Undefined where it is the usual one. */
function firstOf(slot: Slot, by: "page" | "offset"): number | undefined {
  const [{ schema }, about] = [slot, aboutOf(slot)];
  const [, based, from] =
    /\b(zero|0|one|1)[- ](?:based|indexed)|start(?:s|ing) (?:at|from|with) (0|1)\b/i.exec(about) ??
    [];
  const worded = (based ?? from) && Number(/one|1/i.test(based ?? from ?? ""));
  const least = "minimum" in schema ? schema.minimum : undefined;
  const first = schema.statedDefault ?? schema.default ?? worded ?? least;
  return first === (by === "page" ? 0 : 1) ? (first as number) : undefined;
}
