import { afterEach, expect, test, vi } from "vitest";
import { startProgress } from "./progress.ts";

afterEach(() => vi.useRealTimers());

test.each([
  [true, ["\r\u001B[Kslow", "\r\u001B[K"]],
  [false, []],
])("shows only slow work, and only on a terminal (%s)", (isTTY, expected) => {
  vi.useFakeTimers();
  const written = [];
  const progress = startProgress({ isTTY, write: (text) => written.push(text) });
  progress.show("quick");
  vi.advanceTimersByTime(500);
  progress.show("slow");
  progress.clear();
  expect(written).toEqual(expected);
});
