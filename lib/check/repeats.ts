/** The index of each item whose key an earlier item has too. An empty key is never a repeat. */
export function repeats<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | undefined,
): [number, Item][] {
  const seen = new Set<string>();
  const found: [number, Item][] = [];
  items.forEach((item, index) => {
    const key = keyOf(item);
    if (!key) return;
    if (seen.has(key)) found.push([index, item]);
    seen.add(key);
  });
  return found;
}
