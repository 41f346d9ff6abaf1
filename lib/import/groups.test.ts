import { expect, test } from "vitest";
import { groupsOf } from "./groups.ts";
import type { OperationSummary } from "./types.ts";

test("operations with no tag are grouped by the start of their path", () => {
  const at = (path: string, ...tags: string[]) => ({ path, tags }) as OperationSummary;
  const operations = [
    at("/api/v2/users/{id}"),
    at("/users.json"),
    at("/chat.post"),
    at("/users", "Staff"),
  ];
  expect(groupsOf(operations, "").map(({ tag, operations: { length } }) => [tag, length])).toEqual([
    ["/users", 2],
    ["/chat", 1],
    ["Staff", 1],
  ]);
});
