import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { buildCommandLine } from "../testing/command-line.ts";
import { serveHttp, textOf } from "../testing/connect.ts";
import { openApi } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { installAndBuild } from "../testing/workspace.ts";

const MCP_TOKEN = "a-made-up-token-0123";

test("an API's key on a shared endpoint is named when generating, and one option shares it", async () => {
  const cli = await buildCommandLine();
  onTestFinished(() => cli.remove());
  const out = join(cli.home, "shop");
  const readme = () => readFileSync(join(out, "README.md"), "utf8");
  function generate(key, flags) {
    const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: key } } };
    const api = openApi({ "/pets": { get: {} } }, { components, security: [{ key: [] }] });
    writeFileSync(join(cli.home, "api.json"), JSON.stringify(api));
    return cli.run(cli.home, ["generate", "api.json", "--out", out, ...flags]).stderr;
  }

  const overHttp = ["--transport", "http", "--sign-in", "token"];
  expect(generate("X-Key", overHttp)).toMatch(/"key".*account-unstated[^]*--share-account/);
  expect(readme()).toContain("--share-account");
  expect(generate("X-Key", ["--share-account"])).not.toContain("account-unstated");
  expect(readme()).not.toContain("--share-account");
  // A newer description keeps the choice.
  expect(generate("X-Api-Key", [])).not.toContain("account-unstated");

  await installAndBuild(out);
  await using api = await mockApi();
  const env = { MCP_TOKEN, SHOP_BASE_URL: api.url, SHOP_KEY: "made-up-key" };
  await using server = await serveHttp(out, env);
  const client = new Client({ name: "test", version: "1.0.0" });
  const requestInit = { headers: { authorization: `Bearer ${MCP_TOKEN}` } };
  await client.connect(new StreamableHTTPClientTransport(server.url, { requestInit }));
  const result = await client.callTool({ name: "shop_list_pets", arguments: {} });
  await client.close();
  expect(textOf(result)).toBe('{"ok":true}');
  expect(api.requests[0].headers["x-api-key"]).toBe("made-up-key");
});
