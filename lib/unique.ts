/** Hands out names that differ, even in letter case, from each other and from those taken. */
export function uniqueNames(
  separator: string,
  taken: Iterable<string> = [],
): (wanted: string) => string {
  const used = new Set([...taken].map((name) => name.toLowerCase()));
  const counts = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    let count = counts.get(wanted) ?? 1;
    while (used.has(name.toLowerCase())) name = `${wanted}${separator}${++count}`;
    counts.set(wanted, count);
    used.add(name.toLowerCase());
    return name;
  };
}
