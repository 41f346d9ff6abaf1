import { isInherited } from "../project/names.ts";
import { placeholdersIn } from "../project/placeholders.ts";
import type { Registration } from "../project/types.ts";
import type { Path } from "../schema/types.ts";
import { error, type Problem, warning } from "./problem.ts";

export function isNamed({ name }: Registration, noun: string): Problem[] {
  if (name.trim() === "") return [error("unnamed", ["name"], `This ${noun} needs a name.`)];
  if (!isInherited(name)) return [];
  return [
    error(
      "reserved-name",
      ["name"],
      `The SDK cannot register the name "${name}", which every JavaScript object already has. Choose another.`,
    ),
  ];
}

export function isDescribed({ name, description }: Registration, advice: string): Problem[] {
  return description.trim()
    ? []
    : [warning("no-description", ["description"], `"${name}" has no description. ${advice}`)];
}

export function placeholdersAreKnown(
  text: string,
  known: readonly string[],
  path: Path,
  noun: string,
): Problem[] {
  return [...new Set(placeholdersIn(text))]
    .filter((name) => !known.includes(name))
    .map((name) =>
      warning(
        "unknown-placeholder",
        path,
        `{{${name}}} is not a declared ${noun}, so it is sent as it is written.`,
      ),
    );
}
