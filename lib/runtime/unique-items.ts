import type * as z from "zod";
import { beforeParse } from "./before-parse.ts";

export function withUniqueItems<List extends z.ZodArray>(list: List): List {
  return beforeParse(list, ({ value, issues }) => {
    if (Array.isArray(value) && !areUnique(value))
      issues.push({ code: "custom", message: "Items must be unique", input: value });
  }).meta({ uniqueItems: true });
}

export const areUnique = (items: unknown[]): boolean =>
  new Set(items.map(canonical)).size === items.length;

/** Objects are equal whatever the order of their keys. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === "object" && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
