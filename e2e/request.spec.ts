import { connect, textOf } from "../lib/testing/connect.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { downloadAndBuild } from "./built.ts";
import {
  button,
  chooseFromMenu,
  expect,
  expectAccessible,
  field,
  outline,
  region,
  select,
  test,
} from "./workbench.ts";

async function addRequest(page, name, path) {
  await button(page, "Add tool").click();
  await field(page, "Name").fill(name);
  await field(page, "Description").fill("Calls the bird API. Returns the bird. Not for nests.");
  await field(page, "HTTP request").check();
  await field(page, "Path").clear();
  await page.keyboard.type(path);
}

test("requests made in the form alone reach the API, also once converted", async ({ page }) => {
  test.setTimeout(240_000);
  await using api = await mockApi({ body: { name: "Wren", wings: 2 } });
  await page.goto("./");
  await chooseFromMenu(page, /^Project:/, "New project");
  await field(page, "Name").fill("birds-mcp-server");

  await addRequest(page, "birds_rename", "/birds/{id}");
  await field(page, "Base URL").fill(`${api.url}/v1`);
  await button(region(page, "Input"), "Add field").click();
  await page.keyboard.type("nickname");
  await field(page, "Method").selectOption("PATCH");
  await button(page, "Add parameter").click();
  await field(page, "Goes in").last().selectOption("header");
  await field(page, "Sent as").last().fill("X-Version");
  await field(page, "Fixed value").fill("2");
  await field(page, "Fields to keep").fill("name");
  await button(page, "Parameter options").first().click();
  await button(page, "More options").click();
  await expectAccessible(page);

  await button(page, "Add a token or key to the API").click();
  await button(page, "Add credential").click();
  await expect(field(page, "Variable for the token")).toHaveValue("BIRDS_TOKEN");
  await expectAccessible(page);

  await addRequest(page, "birds_get", "/birds/{id}");
  await button(page, "Convert to own code").click();
  await expect(field(page, "Own code")).toBeChecked();
  await select(page, "birds");
  await field(page, "Name").fill("aviary");
  await expect(outline(page)).not.toContainText("Left out");

  await using built = await downloadAndBuild(page);
  await using connection = await connect(built.dir, { env: { BIRDS_TOKEN: "token-of-the-test" } });
  const call = async (name, input) =>
    textOf(await connection.client.callTool({ name, arguments: input }));
  expect(await call("birds_rename", { id: "a/1", nickname: "Jo" })).toBe('{"name":"Wren"}');
  expect(await call("birds_get", { id: "2" })).toBe('{"name":"Wren","wings":2}');
  const headers = { authorization: "Bearer token-of-the-test" };
  expect(api.requests.map((request) => ({ ...request, body: String(request.body) }))).toMatchObject(
    [
      {
        method: "PATCH",
        url: "/v1/birds/a%2F1",
        headers: { ...headers, "x-version": "2" },
        body: '{"nickname":"Jo"}',
      },
      { method: "GET", url: "/v1/birds/2", headers },
    ],
  );
});

test("a setting in use stays, and a request outlives its API", async ({ page }) => {
  await page.goto("./");
  await addRequest(page, "orders_ping", "/ping");
  await select(page, "Server");
  await page
    .getByRole("group", { name: "setting ORDERS_BASE_URL" })
    .getByRole("button", { name: /^Actions/ })
    .click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByText("ORDERS_BASE_URL was not deleted")).toBeVisible();

  await outline(page).getByText("orders", { exact: true }).first().click();
  await button(page, "Delete").click();
  await select(page, "orders_ping");
  await expect(outline(page)).toContainText("Left out");
  await field(page, "API").selectOption("New API");
  await expect(outline(page)).not.toContainText("Left out");
  await expect(field(page, "Path")).toHaveValue("/ping");
});
