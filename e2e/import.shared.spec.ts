import { resolve } from "node:path";
import { connect, textOf } from "../lib/testing/connect.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { downloadAndBuild } from "./built.ts";
import { dialog, drop, finish, open } from "./import.ts";
import { expect, field, test } from "./workbench.ts";

test("a dropped Petstore file becomes a server that calls the API", async ({ page }) => {
  test.setTimeout(240_000);
  await using api = await mockApi(
    { body: { id: 7, name: "Rex" } },
    { status: 400, body: { message: "No such status." } },
  );
  await open(page);
  await drop(page, resolve("../shared/corpus/openapi/petstore-3.0.yaml"));
  await expect(dialog(page).getByRole("checkbox", { name: /^DELETE \/pet\// })).not.toBeChecked();
  await field(dialog(page), "Server name").fill("pets-mcp-server");
  await field(dialog(page), "Base URL").fill(`${api.url}/v3`);
  await finish(page);

  await using built = await downloadAndBuild(page);
  const env = { PETS_API_KEY: "key-of-the-test", PETS_PETSTORE_AUTH_TOKEN: "token-of-the-test" };
  await using connection = await connect(built.dir, { env });
  const call = (name, input) => connection.client.callTool({ name, arguments: input });

  expect(textOf(await call("pets_get_pet_by_id", { petId: 7 }))).toBe('{"id":7,"name":"Rex"}');
  const refused = await call("pets_find_by_status", { status: "sold" });
  expect([refused.isError, textOf(refused)]).toEqual([
    true,
    expect.stringContaining("No such status."),
  ]);
  expect(api.requests).toMatchObject([
    { method: "GET", url: "/v3/pet/7", headers: { api_key: env.PETS_API_KEY } },
    {
      url: "/v3/pet/findByStatus?status=sold",
      headers: { authorization: "Bearer token-of-the-test" },
    },
  ]);
});
