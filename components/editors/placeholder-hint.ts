export function placeholderHint(available: readonly { name: string }[]): string | undefined {
  if (available.length === 0) return undefined;
  return `Filled in for you: ${available.map(({ name }) => `{{${name}}}`).join(", ")}`;
}
