// Which pieces of the runtime a project's schemas need. Ordinary ones need none.
import { memoize } from "../memo.ts";
import { isInherited } from "../project/names.ts";
import { isPortablePattern } from "../runtime/schema/host-safe.ts";
import { lookupIn } from "../schema/lookup.ts";
import type { NamedSchema, Schema } from "../schema/types.ts";
import { childrenOf, reachableFrom } from "../schema/walk.ts";

type Side = "input" | "output";

const PLAIN_FORMATS: unknown[] = [
  undefined,
  "email",
  "url",
  "uuid",
  "date",
  "date-time",
  "duration",
  "ipv4",
  "ipv6",
];

function some(schema: Schema, test: (node: Schema) => boolean): boolean {
  return test(schema) || childrenOf(schema).some((child) => some(child.schema, test));
}

/** Also through the named schemas that it leads to. */
export function someReachable(
  schema: Schema,
  schemas: readonly NamedSchema[],
  test: (node: Schema) => boolean,
): boolean {
  const named = [...reachableFrom(schema, schemas)].flatMap((id) => lookupIn(schemas)(id) ?? []);
  return [schema, ...named].some((each) => some(each, test));
}

function isPlain(node: Schema, io: Side): boolean {
  switch (node.type) {
    case "string":
      return (
        PLAIN_FORMATS.includes(node.format) &&
        (!node.pattern || (!node.format && isPortablePattern(node.pattern)))
      );
    case "object":
      return (
        node.unknownKeys !== "open" &&
        !node.also &&
        !node.fields.some(({ name }) => isInherited(name))
      );
    case "union":
      return io === "input" && node.discriminator === undefined;
    default:
      return !["tuple", "record", "ref", "raw"].includes(node.type);
  }
}

/** Whether `listPlain` gives what `listSchema` would. */
export const listsPlainly = memoize(
  (schema: Schema, io: Side): boolean => !some(schema, (node) => !isPlain(node, io)),
);
