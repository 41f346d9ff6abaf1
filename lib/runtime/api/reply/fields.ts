// Lets a caller choose the fields of a reply.
import { describeChoice, isBlank, keepFields, UNMATCHED } from "./keep.ts";
import type { Reply } from "./reply.ts";

/** Keeps the fields that dotted paths name. With no paths, or a reply that is not JSON, all stays. */
export function chooseFields(reply: Reply, chosen: readonly string[] = []): Reply {
  // Models also write "items[].id", "$.items[*].id" and "id,name".
  const paths = chosen
    .flatMap((each) => each.split(","))
    .map((path) => path.trim().replace(/\[[*\d]*\]/g, ""))
    .map((path) => path.replace(/^\$?\./, ""))
    .filter(Boolean);
  const { data } = reply;
  if (paths.length === 0 || typeof data !== "object" || data instanceof Uint8Array) return reply;
  const unmatched = paths.filter((path) => isBlank(keepFields(data, [path])) && !isBlank(data));
  const note = `${UNMATCHED}: ${unmatched.join(", ")}. ${describeChoice(data)}`;
  return {
    ...reply,
    data: keepFields(data, paths),
    notes: unmatched.length > 0 ? [...reply.notes, note] : reply.notes,
  };
}
