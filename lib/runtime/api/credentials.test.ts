import { expect, onTestFinished, test, vi } from "vitest";
import { mockApi } from "../../testing/services/mock-api.ts";
import { lazyMasked } from "../secrets/mask-results.ts";
import { secretSources } from "../secrets/secrets.ts";
import { createApi } from "./client.ts";
import { basic } from "./credentials.ts";

vi.mock("../project/src/settings.stand-in.ts", () => ({
  settingDefinitions: { USER: { secret: true }, PASSWORD: { secret: true } },
}));

const client = createApi({
  baseUrl: "URL",
  credentials: { login: basic("USER", "PASSWORD") },
  security: [["login"]],
});

test.each([
  ["admin", "made-up-1", ["admin", "[secret]"]],
  ["ada@example.com", "made-up-1", ["ada@example.com", "[secret]"]],
  ["AC0123456789", "made-up-".repeat(4), ["AC0123456789", "[secret]"]],
  ["made-up-key-1", "X", ["[secret]", "X"]],
  ["made-up-key-1", "api_token", ["[secret]", "[secret]"]],
])("the login %s and %s is echoed as %j", async (USER, PASSWORD, shown) => {
  vi.stubEnv("USER", USER).stubEnv("PASSWORD", PASSWORD);
  await using api = await mockApi({ body: [USER, PASSWORD] });
  const settings = { URL: api.url, USER, PASSWORD };
  const { signal } = new AbortController();
  const source = () => [USER, PASSWORD];
  secretSources.add(source);
  onTestFinished(() => void secretSources.delete(source));
  // As own code that passes the reply on.
  const read = (context) => client.request({ path: `/accounts/${USER}` }, context);
  const handler = lazyMasked(async () => ({ default: read }));
  expect(await handler({ settings, signal })).toEqual(shown);
});
