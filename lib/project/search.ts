type Searchable = {
  name: string;
  title?: string;
  description?: string;
  uri?: string;
  request?: { method: string; path: string };
};

/** Tells whether a text has every word of the query, in any order and letter case. */
export function matcherFor(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

const textOf = ({ name, title, description, uri, request }: Searchable): string =>
  [name, title, description, uri, request?.method, request?.path].join(" ");

/** Where the items that match stand in their list. An empty query matches all. */
export function positionsOf(items: readonly Searchable[], query: string): number[] {
  const positions = [...items.keys()];
  if (!query.trim()) return positions;
  const matches = matcherFor(query);
  return positions.filter((at) => matches(textOf(items[at] as Searchable)));
}
