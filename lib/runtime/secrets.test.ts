import { afterEach, expect, test, vi } from "vitest";
import { describeError, maskSecrets } from "./secrets.ts";

afterEach(() => vi.unstubAllEnvs());

test("the token that callers sign in with is masked in errors", () => {
  vi.stubEnv("MCP_TOKEN", "sixteen-characters");
  expect(describeError(new Error("Got sixteen-characters."))).toBe("Got [secret].");
});

test("a secret as long as a key file is masked whole", () => {
  const secret = JSON.stringify(Array.from({ length: 2000 }, (_, n) => ({ n })));
  expect(maskSecrets(`a ${secret} b`, [secret])).toMatch(/^a (\[secret\])+ b$/);
});
