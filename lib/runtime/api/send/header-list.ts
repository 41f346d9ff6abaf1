type Pair = [name: string, value: string];

/** Works as `Headers` does, whose first use makes Node load all of fetch. */
export class HeaderList implements Headers {
  readonly #values = new Map<string, string[]>();

  constructor(pairs: Iterable<Pair> = []) {
    for (const [name, value] of pairs) this.append(name, value);
  }

  get(name: string): string | null {
    return this.#values.get(name.toLowerCase())?.join(", ") ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#values.get("set-cookie") ?? [])];
  }

  has(name: string): boolean {
    return this.#values.has(name.toLowerCase());
  }

  set(name: string, value: string): void {
    this.#values.set(name.toLowerCase(), [value]);
  }

  append(name: string, value: string): void {
    const earlier = this.#values.get(name.toLowerCase());
    if (earlier) earlier.push(value);
    else this.set(name, value);
  }

  delete(name: string): void {
    this.#values.delete(name.toLowerCase());
  }

  /** Sorted by name. Cookies are never joined, since they may hold commas. */
  entries(): ArrayIterator<Pair> {
    const pairs: Pair[] = [];
    for (const name of [...this.#values.keys()].sort()) {
      if (name !== "set-cookie") pairs.push([name, this.get(name) ?? ""]);
      else for (const cookie of this.getSetCookie()) pairs.push([name, cookie]);
    }
    return pairs.values();
  }

  [Symbol.iterator](): ArrayIterator<Pair> {
    return this.entries();
  }

  keys(): ArrayIterator<string> {
    return Array.from(this, ([name]) => name).values();
  }

  values(): ArrayIterator<string> {
    return Array.from(this, ([, value]) => value).values();
  }

  forEach(visit: (value: string, name: string, all: Headers) => void, thisArg?: unknown): void {
    for (const [name, value] of this) visit.call(thisArg, value, name, this);
  }
}
