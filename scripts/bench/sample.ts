export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Runs the contenders in turn, so that a busy spell falls on all alike. Gives the median of each figure. */
export async function inTurn<Name extends string, Figures extends Record<string, number>>(
  rounds: number,
  contenders: Record<Name, () => Promise<Figures>>,
): Promise<Record<Name, Figures>> {
  const names = Object.keys(contenders) as Name[];
  const samples = names.map((): Figures[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, name] of names.entries()) samples[index]?.push(await contenders[name]());
  }
  const medians = samples.map((runs, index) => [
    names[index],
    Object.fromEntries(
      Object.keys(runs[0] ?? {}).map((key) => [key, median(runs.map((run) => run[key] ?? NaN))]),
    ),
  ]);
  return Object.fromEntries(medians) as Record<Name, Figures>;
}

export async function timed(action: () => Promise<unknown>): Promise<{ ms: number }> {
  const start = performance.now();
  await action();
  return { ms: performance.now() - start };
}
