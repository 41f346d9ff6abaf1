import { limits } from "../../limits.ts";
import type { References } from "../../schema/from-json-schema/references.ts";
import { asObject } from "../../schema/json.ts";
import type { Json, JsonObject } from "../../schema/types.ts";
import type { AddNote } from "../api/description.ts";

export type OpenApi = { root: JsonObject; isSwagger: boolean; references: References };

/** An object with its `$ref` followed, and what stands beside the reference laid over it. */
export function follow(
  value: Json | undefined,
  { references }: OpenApi,
  note: AddNote,
): JsonObject | undefined {
  let current = asObject(value);
  if (typeof current.$ref !== "string") return current;
  let overrides = {};
  for (let hops = 0; typeof current.$ref === "string"; hops++) {
    const target = references.targetOf(current);
    if (!target.ok || hops > limits.nesting) {
      note(target.ok ? `The reference "${current.$ref}" leads back to itself.` : target.message);
      return undefined;
    }
    const { $ref: _, ...siblings } = current;
    [current, overrides] = [asObject(target.value.value), { ...siblings, ...overrides }];
  }
  return Object.keys(overrides).length > 0 ? { ...current, ...overrides } : current;
}
