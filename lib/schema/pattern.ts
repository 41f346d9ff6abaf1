/**
 * JSON Schema reads a pattern with the `u` flag, but many patterns in the wild compile only without
 * it. Undefined when the pattern is broken either way.
 */
export function compilePattern(pattern: string): RegExp | undefined {
  for (const flags of ["u", ""]) {
    try {
      return new RegExp(pattern, flags);
    } catch {
      continue;
    }
  }
  return undefined;
}
