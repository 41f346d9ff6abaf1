import { fileStems } from "../project/api-stems.ts";
import { uniqueNames } from "../unique.ts";
import { camelName, type Name } from "./names.ts";

/** The file of an API or a database, and the constant that it exports. */
export type ServiceFile<Item> = { item: Item; path: string; constantName: Name };

/** `creator` is the function that each file imports, whose name no constant can have. */
export function serviceFiles<Item extends { id: string; name: string }>(
  items: readonly Item[],
  noun: "api" | "database",
  creator: string,
): ServiceFile<Item>[] {
  const stems = fileStems(items, noun);
  const unique = uniqueNames();
  unique(creator);
  return items.map((item) => {
    const stem = stems.get(item.id) ?? noun;
    const constantName = unique(camelName(stem === noun ? stem : `${stem}_${noun}`, noun));
    return { item, path: `src/${noun}s/${stem}.ts`, constantName };
  });
}
