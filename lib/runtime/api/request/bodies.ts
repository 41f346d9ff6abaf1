import { toBytes, type Bytes } from "./bytes.ts";
import { isRecord, stringifyJson } from "../json.ts";
import { isGiven, parametersOf, queryString, textOf } from "./styles.ts";
import type { Parameter, Style, Values } from "./styles.ts";

/** Each function that makes one gives undefined for a value that was left out. */
export type Body = { type: string; content: string | Bytes | Blob };

export function json(value: unknown, type = "application/json"): Body | undefined {
  return isGiven(value) ? { type, content: stringifyJson(value) } : undefined;
}

export function text(value: unknown, type = "text/plain"): Body | undefined {
  return isGiven(value) ? { type, content: textOf(value) } : undefined;
}

/** Takes bytes, or a base64 string. */
export function bytes(value: unknown, type = "application/octet-stream"): Body | undefined {
  return isGiven(value) ? { type, content: toBytes(value, "The body") } : undefined;
}

export function form(
  fields: unknown,
  type = "application/x-www-form-urlencoded",
): Body | undefined {
  if (!isRecord(fields)) return text(fields, type);
  const parameters = parametersOf(fields).flatMap((field) =>
    hasStyle(field)
      ? [field]
      : piecesOf(field).map((piece) => ({
          ...piece,
          value: textOf(piece.value, piece.contentType),
        })),
  );
  return {
    type,
    content: queryString(parameters.map((field) => ({ ...field, contentType: undefined }))),
  };
}

/** A whole body, with the fields that are given on top of it. */
export function merged(whole: unknown, fields: Values): Values {
  const given = Object.entries(fields).filter(
    ([name, value]) => parametersOf({ [name]: value }).length > 0,
  );
  return { ...(isRecord(whole) && whole), ...Object.fromEntries(given) };
}

/** A copy of a JSON value with another put deep inside it. The key "*" is each item of a list. */
export function withValueAt(whole: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (key === "*") {
    return Array.isArray(whole) ? whole.map((item) => withValueAt(item, rest, value)) : whole;
  }
  const parent = isGiven(whole) ? whole : rest.includes("*") ? undefined : {};
  if (!isRecord(parent)) return whole;
  return { ...parent, [key]: withValueAt(parent[key], rest, value) };
}

/** For a body that is optional: none at all when every field was left out. */
export function unlessEmpty(fields: Values): Values | undefined {
  return parametersOf(fields).length > 0 ? fields : undefined;
}

export function hasStyle({ style, explode, allowReserved }: Style): boolean {
  return (style ?? explode ?? allowReserved) !== undefined;
}

/** A form field with no style repeats its name for each item of a list. */
export function piecesOf(field: Parameter): Parameter[] {
  const items: unknown[] = Array.isArray(field.value) ? field.value : [field.value];
  return items.map((value) => ({ ...field, value }));
}
