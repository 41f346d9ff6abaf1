/** Hands out names that differ, even in letter case, from each other and from those taken. */
export function uniqueNames(
  separator = "",
  taken: Iterable<string> = [],
): <Text extends string>(wanted: Text) => Text {
  const used = new Set([...taken].map((name) => name.toLowerCase()));
  const counts = new Map<string, number>();
  return <Text extends string>(wanted: Text): Text => {
    let name: string = wanted;
    let count = counts.get(wanted.toLowerCase()) ?? 1;
    while (used.has(name.toLowerCase())) name = `${wanted}${separator}${++count}`;
    counts.set(wanted.toLowerCase(), count);
    used.add(name.toLowerCase());
    return name as Text;
  };
}
