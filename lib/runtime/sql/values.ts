// Values on their way to a database and back, such that none is rounded or moved to another zone.
import { toBytes } from "../api/request/bytes.ts";
import { isUnsafe, parseKeeping } from "../api/json.ts";
import type { Raw } from "./driver.ts";

export type Read = (value: NonNullable<Raw>) => unknown;

/** A number where that is exact, and otherwise the digits. */
export function readInteger(value: NonNullable<Raw>): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** JSON has no NaN and no Infinity, so these are text. */
export function readFloat(value: NonNullable<Raw>): number | string {
  const number = Number(value);
  return Number.isFinite(number) ? number : String(value);
}

const significant = (number: string): string | undefined =>
  /[1-9](\d*[1-9])?/.exec(number.replace(/\.|e.*/g, ""))?.[0];

const wouldRound = (digits: string): boolean =>
  isUnsafe(digits) || significant(digits) !== significant(String(Number(digits)));

/** A `numeric` keeps all its digits inside JSON, as in json_agg. */
export const readJson: Read = (value) => parseKeeping(String(value), wouldRound);

const each =
  (convert: (value: unknown) => unknown) =>
  (value: unknown): unknown => {
    if (value === undefined || value === null) return null;
    return Array.isArray(value) ? value.map(each(convert)) : convert(value);
  };

/** Binds any value as JSON. A string or a list would otherwise be bound as what it is. */
export const json = (value: unknown): string | null =>
  value === undefined ? null : JSON.stringify(value);

export const eachAsJson = (items?: unknown[] | null): unknown => items?.map(json);

/** Binds base64 as bytes. */
export const bytes = each((value) => toBytes(value, "A value for a column of bytes"));

/** Binds the text of a number as that number, which SQLite tells apart. */
export const number = each((value) => {
  if (typeof value !== "string" || !/^-?\d+(\.\d+)?$/.test(value)) return value;
  return value.includes(".") ? Number(value) : BigInt(value);
});
