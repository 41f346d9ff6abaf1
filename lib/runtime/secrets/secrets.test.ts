import { afterEach, expect, test, vi } from "vitest";
import { runHandler } from "../core/handler.ts";
import { keepSecrets } from "./keep-secrets.ts";
import { masked } from "./mask-results.ts";
import { maskSecrets, userNames } from "./secrets.ts";

const written = [];
vi.spyOn(process.stderr, "write").mockImplementation((text) => written.push(text) > 0);
keepSecrets({});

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
const MARK = "[secret, masked by the server]";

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

const returning = (reply, settings = {}) => masked(async () => reply)({}, { settings });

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
  vi.stubEnv("MCP_TOKEN", "ada@shop.test");
  const settings = {};
  userNames.set(settings, "ada@shop.test");
  expect(await returning("By ada@shop.test", settings)).toBe("By ada@shop.test");
});

test("a file that own code returns is withheld if it holds a secret", async () => {
  vi.stubEnv("MCP_TOKEN", KEY);
  const bytes = Buffer.from(`\0\u0001${KEY}\0`);
  const image = { type: "image", mimeType: "image/png", data: bytes.toString("base64") };
  for (const reply of [bytes, { content: [image] }, { contents: [{ blob: image.data }] }])
    await expect(returning(reply)).rejects.toThrow("withheld");
});
