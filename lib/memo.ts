export type UpToThree = [unknown?, unknown?, unknown?];

/**
 * Remembers a result for as long as its first argument lives. Edits replace only the objects they
 * touch, so work on everything else is reused. The other arguments must be identical for a hit.
 */
export function memoize<Key extends object, Rest extends UpToThree, Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const cache = new WeakMap<Key, { a: unknown; b: unknown; c: unknown; value: Value }>();
  const call = compute as (key: Key, ...rest: unknown[]) => Value;
  // Named one by one: a keystroke makes tens of thousands of hits, and a list for each would show.
  const remembered = (key: Key, a?: unknown, b?: unknown, c?: unknown): Value => {
    const hit = cache.get(key);
    if (hit && hit.a === a && hit.b === b && hit.c === c) return hit.value;
    const value = call(key, a, b, c);
    cache.set(key, { a, b, c, value });
    return value;
  };
  return remembered as typeof call;
}

export function once<Value>(compute: () => Value): () => Value {
  // What `compute` holds on to, such as a file's unprinted code, is let go after the first call.
  let state: { value: Value } | (() => Value) = compute;
  return () => {
    if (typeof state === "function") state = { value: state() };
    return state.value;
  };
}

/** Remembers the last result, for a function that is asked about one text many times in a row. */
export function lastResult<Value>(compute: (text: string) => Value): (text: string) => Value {
  let last: { text: string; value: Value } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, value: compute(text) })).value;
}

const MOST_TEXTS = 10_000;

/** Remembers the results for texts that tend to come again, until there are too many. */
export function byText<Value extends {}>(
  compute: (text: string) => Value,
): (text: string) => Value {
  const results = new Map<string, Value>();
  return (text) => {
    let value = results.get(text);
    if (value === undefined) {
      if (results.size >= MOST_TEXTS) results.clear();
      results.set(text, (value = compute(text)));
    }
    return value;
  };
}
