/** A copy with a change made to it in place. */
export function edited<Value>(value: Value, edit: (copy: Value) => unknown): Value {
  const copy = structuredClone(value);
  edit(copy);
  return copy;
}
