/**
 * Remembers a result for as long as its first argument lives. Edits replace only the objects they
 * touch, so work on everything else is reused. The other arguments must be identical for a hit.
 */
export function memoize<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const cache = new WeakMap<Key, { rest: Rest; value: Value }>();
  return (key, ...rest) => {
    const hit = cache.get(key);
    if (hit && rest.every((argument, index) => argument === hit.rest[index])) return hit.value;
    const value = compute(key, ...rest);
    cache.set(key, { rest, value });
    return value;
  };
}

export function once<Value>(compute: () => Value): () => Value {
  let computed: { value: Value } | undefined;
  return () => (computed ??= { value: compute() }).value;
}
