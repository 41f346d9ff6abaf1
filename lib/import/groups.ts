import { withoutVersion } from "./api/names.ts";
import type { OperationSummary } from "./types.ts";

export type Group = { tag: string; operations: OperationSummary[] };

/** The operations that have every word of the search, each under its first tag or the start of its path. */
export function groupsOf(operations: readonly OperationSummary[], search: string): Group[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const groups = new Map<string, Group>();
  for (const operation of operations) {
    const { method, path, name, operationId, summary, tags } = operation;
    if (words.length > 0) {
      // The name of an API's tool starts with the service, which every one of them would match.
      const ownName = path.startsWith("/") ? "" : name;
      const text = [method, path, ownName, operationId, summary, ...tags].join(" ").toLowerCase();
      if (!words.every((word) => text.includes(word))) continue;
    }
    const tag = tags[0] ?? /^\/[^/.{]*/.exec(withoutVersion(path))?.[0] ?? "No tag";
    const group = groups.get(tag) ?? { tag, operations: [] };
    groups.set(tag, group);
    group.operations.push(operation);
  }
  return [...groups.values()];
}
