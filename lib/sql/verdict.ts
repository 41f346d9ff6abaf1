import { withInferred } from "../behaviours/sql/fields.ts";
import { memoize } from "../memo.ts";
import { queryMark } from "../project/databases.ts";
import type { Inferred, Resource, Tool } from "../project/types.ts";
import { canonical } from "../schema/json.ts";
import type { Json } from "../schema/types.ts";
import type { Mark } from "./mark.ts";

/** What an engine says of a query: what it takes and gives, or why it is refused. */
export type Verdict = { inferred: Inferred } | { mark: Mark };

// Each key in one query asks this of all the others.
const textOf = memoize((inferred: Inferred) => canonical(inferred as Json));

/** Saves a verdict in the item whose query it is about. The same item if it has that verdict already. */
export function withVerdict<Item extends Tool | Resource>(item: Item, verdict: Verdict): Item {
  const { sql = "", inferred: earlier } = item.query ?? {};
  const last = earlier ?? { readOnly: true, parameters: [], columns: [] };
  const inferred =
    "inferred" in verdict
      ? verdict.inferred
      : { ...last, of: queryMark(sql), error: verdict.mark.message };
  const isKnown = earlier && textOf(earlier) === textOf(inferred);
  if (isKnown) return item;
  // A query that has only ever been refused has not given its tool any hints yet.
  const isFirst = earlier?.error !== undefined && earlier.readOnly && earlier.columns.length === 0;
  return withInferred(
    isFirst ? { ...item, query: { ...item.query, inferred: undefined } } : item,
    inferred,
  );
}
