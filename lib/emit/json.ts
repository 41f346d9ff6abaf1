export function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function sortedByKey<Value>(
  entries: Iterable<readonly [string, Value]>,
): Record<string, Value> {
  return Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
}
