import { afterEach, expect, test, vi } from "vitest";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

async function turns(most) {
  vi.resetModules();
  vi.stubEnv("MAX_API_REQUESTS", String(most));
  const { takeTurn } = await import("./turns.ts");
  vi.useFakeTimers();
  return (caller, signal = new AbortController().signal) =>
    takeTurn({ caller, signal, deadline: Date.now() + 30_000 });
}

const stateOf = (promise) =>
  Promise.race([
    promise.then(
      () => "passed",
      (error) => error.message,
    ),
    vi.advanceTimersByTimeAsync(5).then(() => "waiting"),
  ]);

test("a caller waits for their own requests, and another caller does not", async () => {
  const take = await turns(2);
  const [first] = [await take("ada"), await take("ada")];
  const [third, fourth] = [take("ada"), take("ada")];
  expect([await stateOf(third), await stateOf(fourth)]).toEqual(["waiting", "waiting"]);
  const other = await take("bob");
  other.end();
  first.end();
  first.end();
  expect([await stateOf(third), await stateOf(fourth)]).toEqual(["passed", "waiting"]);
  await vi.advanceTimersByTimeAsync(15_000);
  expect(await stateOf(fourth)).toContain("Try again in 10 seconds");
});

test("a cancelled call leaves the queue, and a dropped one loses its turn", async () => {
  const take = await turns(1);
  const first = await take("ada");
  const cancel = new AbortController();
  const [cancelled, next] = [take("ada", cancel.signal).catch(() => {}), take("ada")];
  cancel.abort();
  await cancelled;
  first.end();
  expect(await stateOf(next)).toBe("passed");
  await vi.advanceTimersByTimeAsync(100_000);
  expect(await stateOf(take("ada"))).toBe("passed");
});

test("large replies wait until any other has ended, and small ones never wait", async () => {
  const take = await turns(10);
  const all = await Promise.all([1, 2, 3, 4, 5].map(() => take("ada")));
  const growing = all.slice(0, 4).map((turn) => turn.growTo(10_000_000));
  const states = await Promise.all([...growing, all[4].growTo(60_000)].map(stateOf));
  expect(states).toEqual(["passed", "passed", "passed", "waiting", "passed"]);
  all[0].end();
  expect(await stateOf(growing[3])).toBe("passed");
});

test("a reply that waits twice still has half of its time to arrive", async () => {
  const take = await turns(10);
  const [small, ...others] = await Promise.all([1, 2, 3, 4, 5].map(() => take("ada")));
  [1e6, 19e6, 19e6].forEach((size, index) => void [small, ...others][index].growTo(size));
  const first = others[2].growTo(1e6);
  await vi.advanceTimersByTimeAsync(10_000);
  small.end();
  expect(await stateOf(first)).toBe("passed");
  const second = others[2].growTo(4e6).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync(5_000);
  expect(await second).toContain("If this only reads, try again");
});
