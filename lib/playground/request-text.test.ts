import fc from "fast-check";
import { split } from "shlex";
import { expect, test } from "vitest";
import { requestTexts } from "./request-text.ts";

const bytes = (text) => new TextEncoder().encode(text);

test("a secret is masked wherever and however the request spells it", () => {
  const secret = "p@ss word/123";
  const texts = requestTexts(
    {
      method: "POST",
      url: `https://shop.invalid/a?key=${encodeURIComponent(secret)}`,
      headers: [
        ["authorization", "Bearer token-from-oauth"],
        ["x-login", btoa(`ada:${secret}`)],
      ],
      body: bytes(JSON.stringify({ secret })),
    },
    [secret],
  );
  for (const text of Object.values(texts)) {
    expect(text).toContain("?key=[secret]");
    expect(text).toContain("authorization: Bearer [secret]");
    expect(text).toMatch(/x-login: \S*\[secret\]/);
    expect(text).toContain('{"secret":"[secret]"}');
  }
});

test("any body is one word of the cURL command", () => {
  const awkward = fc.string({
    unit: fc.constantFrom(..."a '\"`$();\n@é😀".match(/./gsu)),
    minLength: 1,
  });
  fc.assert(
    fc.property(awkward, (body) => {
      const { curl } = requestTexts(
        { method: "PUT", url: "https://shop.invalid/?a=1&b=2", headers: [], body: bytes(body) },
        [],
      );
      expect(split(curl.replaceAll(" \\\n  ", " "))).toEqual([
        "curl",
        "-X",
        "PUT",
        "https://shop.invalid/?a=1&b=2",
        "--data-raw",
        body,
      ]);
    }),
    { seed: 5 },
  );
});

test("bytes that are not text reach cURL through base64", () => {
  const { http, curl } = requestTexts(
    { method: "PUT", url: "https://shop.invalid/", headers: [], body: Uint8Array.of(0, 255) },
    [],
  );
  expect(http).toContain("[2 bytes]");
  expect(curl).toMatch(/^echo AP8= \| base64 -d \| curl .*--data-binary @-$/s);
});
