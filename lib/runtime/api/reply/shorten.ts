// Makes a value fit into a result, so that it stays valid JSON and its small fields stay whole.
import { isRecord } from "../json.ts";

/** A place that was shortened. `path` is dotted, and empty for the value itself. */
export type Cut = {
  path: string;
  shown: number;
  total: number;
  unit: "items" | "keys" | "characters";
};

export type Sizes = Map<unknown, number>;
type Job = { cuts: Cut[]; measure: (value: unknown) => number };

/** No field of an object is cut to less than this share of the object's room. */
const SMALLEST_SHARE = 1 / 12;

const sizeOf = (value: unknown): number => JSON.stringify(value ?? null).length;
const sizeWithKey = ({ key, size }: { key: string; size: number }): number =>
  sizeOf(key) + 1 + size;

export function startOfText(text: string, length: number): string {
  return text.slice(0, Math.max(0, length)).replace(/\p{Surrogate}$/u, "");
}

/**
 * Gives what fits in `room` characters of JSON, and adds to `cuts` what it left out. Tries with the
 * same value can share `sizes`, so that each part of it is measured once.
 */
export function shorten(
  value: unknown,
  room: number,
  cuts: Cut[],
  sizes: Sizes = new Map(),
): unknown {
  function measure(part: unknown): number {
    const size = sizes.get(part) ?? sizeOf(part);
    sizes.set(part, size);
    return size;
  }
  return fit(value, room, "", { cuts, measure });
}

function fit(value: unknown, room: number, path: string, job: Job): unknown {
  if (Array.isArray(value)) return firstItems(value, room, path, job);
  if (isRecord(value)) return withLargestCut(value, room, path, job);
  if (typeof value !== "string" || job.measure(value) <= room) return value;
  let text = startOfText(value, room);
  // Escapes make JSON longer than its text.
  while (text && sizeOf(text) > room) text = startOfText(text, text.length * 0.98);
  job.cuts.push({ path, shown: text.length, total: value.length, unit: "characters" });
  return text;
}

function firstItems(list: unknown[], room: number, path: string, job: Job): unknown[] {
  const fitting = countThatFit(list, job.measure, room);
  if (fitting === list.length) return list;
  const shown = Math.max(1, fitting);
  if (shown < list.length) job.cuts.push({ path, shown, total: list.length, unit: "items" });
  // Half of an item would pass for a whole one, so one is cut only when no other is shown.
  return shown > 1 ? list.slice(0, shown) : [fit(list[0], room - 2, `${path}[0]`, job)];
}

function withLargestCut(
  record: Record<string, unknown>,
  room: number,
  path: string,
  job: Job,
): Record<string, unknown> {
  const smallest = room * SMALLEST_SHARE;
  const fields = Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value, size: job.measure(value) }));
  let excess = fields.reduce((sum, field) => sum + sizeWithKey(field) + 1, 1) - room;
  if (excess <= 0) return record;
  const spare = fields.reduce((sum, { size }) => sum + Math.max(0, size - smallest), 0);
  if (spare < excess) {
    // It has so many keys that it is a list itself. Its plain values, such as a cursor, go first.
    const isNested = ({ value }: { value: unknown }): number => Number(typeof value === "object");
    fields.sort(
      (a, b) => isNested(a) - isNested(b) || Number(a.size > smallest) - Number(b.size > smallest),
    );
    const shown = countThatFit(fields, sizeWithKey, room);
    job.cuts.push({ path, shown, total: fields.length, unit: "keys" });
    fields.length = shown;
  } else {
    for (const field of fields.toSorted((a, b) => b.size - a.size)) {
      if (excess <= 0) break;
      const place = path ? `${path}.${field.key}` : field.key;
      field.value = fit(field.value, Math.max(smallest, field.size - excess), place, job);
      excess -= field.size - sizeOf(field.value);
    }
  }
  return Object.fromEntries(fields.map(({ key, value }) => [key, value]));
}

/** With brackets around them and commas between. */
function countThatFit<Item>(items: Item[], measure: (item: Item) => number, room: number): number {
  let used = 1;
  const first = items.findIndex((item) => (used += measure(item) + 1) > room);
  return first < 0 ? items.length : first;
}
