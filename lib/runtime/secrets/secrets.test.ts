import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { runHandler } from "../core/handler.ts";
import { keepSecrets } from "./keep-secrets.ts";
import { settingDefinitions } from "../project/src/settings.stand-in.ts";
import { lazyMasked } from "./mask-results.ts";
import { maskSecrets, userNames } from "./secrets.ts";

const written = [];
vi.spyOn(process.stderr, "write").mockImplementation((text) => written.push(text) > 0);
settingDefinitions.AWS_ACCESS_KEY_ID = { secret: true };
keepSecrets(settingDefinitions);

afterEach(() => vi.unstubAllEnvs());

test("the token that callers sign in with is masked in errors", async () => {
  vi.stubEnv("MCP_TOKEN", "sixteen-characters");
  const failing = () => Promise.reject("Got sixteen-characters.");
  await expect(
    runHandler(failing, {}, { mcpReq: { signal: new AbortController().signal } }),
  ).rejects.toThrow("Got [secret].");
});

test("the key in a secret address is masked without the rest of it", () => {
  vi.stubEnv("MCP_TOKEN", "https://shop.test/v2/madeup0123456789?code=0123456789madeup");
  expect(maskSecrets("Cannot GET /v2/madeup0123456789/a?code=0123456789madeup on shop.test")).toBe(
    "Cannot GET /v2/[secret]/a?code=[secret] on shop.test",
  );
});

const KEY = "clé 0123456789\nmade-up";
const MARK = "SECRET_MASKED_BY_THE_SERVER";

test("a secret is masked wherever two writes split it, and other text does not wait", () => {
  vi.stubEnv("MCP_TOKEN", KEY);
  for (const [spelling, end] of [
    [KEY, "\n"],
    [Buffer.from(KEY).toString("base64"), " [y/N] "],
  ]) {
    const bytes = Buffer.from(`key: ${spelling}${end}`);
    for (let at = 0; at < bytes.length; at++) {
      written.length = 0;
      process.stderr.write(bytes.subarray(0, at));
      process.stderr.write(bytes.subarray(at));
      expect(written.join("")).toMatch(/^key: \[secret\]\w?=*(\n| \[y\/N\] )$/);
    }
  }
});

test("a write that ends as a secret starts is shown once, and a late rest is still masked", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  vi.stubEnv("MCP_TOKEN", "ghp_0123456789madeup");
  written.length = 0;
  const after = (text) => {
    process.stderr.write(text);
    vi.runAllTimers();
    return written.join("");
  };
  expect(after("Working")).toBe("Working");
  expect(after("h")).toBe("Workingh");
  expect(after(" on g")).toBe("Workingh on g");
  expect(after("hp_0123456789madeup\n")).toBe("Workingh on g[secret]\n");
});

const returning = (reply, settings = {}, exported = {}) =>
  lazyMasked(async () => ({ default: () => reply, ...exported }))({}, { settings });

test.each([
  ["MCP_TOKEN", "ada@shop.test", { from: "ada@shop.test" }],
  ["MCP_TOKEN", "db.shop.test", { hosts: ["db.shop.test", "old-db.shop.test"] }],
  ["MCP_TOKEN", "10.20.30.40", "Reached 10.20.30.40."],
  ["MCP_TOKEN", "https://shop.test/api/v2", { self: "https://shop.test/api/v2/orders/7" }],
  ["MCP_TOKEN", "123456789012", { role: "arn:aws:iam::123456789012:role/a" }],
  ["AWS_ACCESS_KEY_ID", "MADEUP0123456789", "https://s3.test/a?X-Amz-Credential=MADEUP0123456789"],
])("a result is whole where %s is %s, which names something", async (name, value, reply) => {
  vi.stubEnv(name, value);
  expect(await returning(reply)).toEqual(reply);
});

test.each([
  "postgres://ada:pw@db.shop.test/shop",
  "https://ada:pw@shop.test",
  "https://shop.test/hooks/MadeUpLettersOnlyAndLong",
  "https://shop.test/?key=short",
  "pk.MadeUp.key",
  "12345678901234567890",
])("%s is masked in a result, since it opens something", async (secret) => {
  vi.stubEnv("MCP_TOKEN", secret);
  expect(await returning([secret])).toEqual([MARK]);
});

test("the log says how a handler can return a secret, and that works", async () => {
  vi.stubEnv("MCP_TOKEN", KEY);
  using log = vi.spyOn(console, "error").mockImplementation(() => {});
  expect(await returning(KEY, {}, { returnsSecrets: true })).toBe(KEY);
  expect(log).not.toHaveBeenCalled();
  await returning([KEY, KEY]);
  expect(log.mock.calls).toEqual([[expect.stringContaining("export const returnsSecrets")]]);
});

test("own code's result has its secrets masked, and the rest as it was", async () => {
  vi.stubEnv("MCP_TOKEN", KEY);
  vi.stubEnv("MCP_TOKENS", "postgres");
  const rest = {
    at: new Date(0),
    bytes: Uint8Array.of(1),
    user: "postgres",
    [Symbol.for("notes")]: "a",
  };
  const url = new URL(`https://shop.test/?${new URLSearchParams({ key: KEY })}`);
  expect(await returning({ ...rest, url, data: [`a ${KEY}`], [KEY]: new Set([KEY]) })).toEqual({
    ...rest,
    url: `https://shop.test/?key=${MARK}`,
    data: [`a ${MARK}`],
    [MARK]: [MARK],
  });
  expect(await returning(KEY)).toBe(MARK);
  expect(await returning(undefined)).toBeUndefined();
});

test("the user name that a call logged in with is data", async () => {
  vi.stubEnv("MCP_TOKEN", "AC0123456789");
  const settings = {};
  userNames.set(settings, "AC0123456789");
  expect(await returning("By AC0123456789", settings)).toBe("By AC0123456789");
});

test("a file that own code returns is withheld if it holds a secret", async () => {
  vi.stubEnv("MCP_TOKEN", KEY);
  const bytes = Buffer.from(`\0\u0001${KEY}\0`);
  const image = { type: "image", mimeType: "image/png", data: bytes.toString("base64") };
  for (const reply of [bytes, { content: [image] }, { contents: [{ blob: image.data }] }])
    await expect(returning(reply)).rejects.toThrow("withheld");
});
