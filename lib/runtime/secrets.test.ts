import { afterEach, expect, test, vi } from "vitest";
import { describeError } from "./secrets.ts";

afterEach(() => vi.unstubAllEnvs());

test("the token that callers sign in with is masked in errors", () => {
  vi.stubEnv("MCP_TOKEN", "sixteen-characters");
  expect(describeError(new Error("Got sixteen-characters."))).toBe("Got [secret].");
});
