import type { Prompt, Registration, Resource } from "./types.ts";
import { variablesOf } from "./uri.ts";

export type Completing = Prompt | Resource;

/** The names that a user fills in: a prompt's arguments, or a template's variables. */
export function blanksOf(item: Completing): string[] {
  return ("uri" in item ? variablesOf(item.uri) : item.arguments).map(({ name }) => name);
}

/** The fixed values that are offered, by the name of a blank that still exists. */
export function suggestionsOf(item: Completing): [name: string, values: string[]][] {
  const blanks = blanksOf(item);
  const stated =
    "uri" in item
      ? (item.suggestions ?? []).map(({ variable, values }) => ({ name: variable, values }))
      : item.arguments.map(({ name, suggestions = [] }) => ({ name, values: suggestions }));
  const offered = stated
    .map(({ name, values }) => [name, [...new Set(values.filter(Boolean))]] as [string, string[]])
    .filter(([name, values]) => blanks.includes(name) && values.length > 0);
  return [...new Map(offered)];
}

export function hasCompleteHandler(item: Registration): item is Completing {
  return "completable" in item && item.completable === true && blanksOf(item).length > 0;
}
