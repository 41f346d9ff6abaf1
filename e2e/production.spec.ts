import { readFile } from "node:fs/promises";
import {
  button,
  expect,
  expectAccessible,
  field,
  region,
  saveProjectFile,
  select,
  test,
} from "./workbench.ts";

const saved = async (page) => JSON.parse(await readFile(await saveProjectFile(page), "utf8"));

test("scopes and confirmation lead to the sign-in and sessions that they need", async ({
  page,
}) => {
  await page.goto("./");
  await page.getByRole("radio", { name: "HTTP", exact: true }).check();
  await select(page, "orders_lookup");
  await button(page, "Access").click();
  await field(page, "Scopes").pressSequentially("orders:read, staff ");
  await expect(field(page, "Scopes")).toHaveValue("orders:read, staff ");
  await field(page, "Ask the user to confirm").check();
  await expect(region(page, "Code")).toContainText("withScopes");
  await expectAccessible(page, "#editor");

  await select(page, "Server");
  await button(region(page, "Runtime"), "Sign in with a token").click();
  await expect(field(page, "Token")).toBeChecked();
  await field(page, "OAuth").check();
  await button(page, "Protocol").click();
  await button(region(page, "Protocol"), "Make the server stateful").click();
  await field(page, "Page size").fill("50");
  await button(page, "Add setting").click();
  await field(page, "Each caller sends their own").last().check();
  await field(page, "Header").fill("Authorization");
  await expect(region(page, "Settings")).toContainText("must not be passed on");
  await field(page, "Header").fill("X-Orders-Key");

  const { server, tools, settings } = await saved(page);
  expect(server).toMatchObject({ signIn: "oauth", stateful: true, pageSize: 50 });
  expect(tools[0]).toMatchObject({ scopes: ["orders:read", "staff"], confirm: true });
  expect(settings.at(-1).callerHeader).toBe("X-Orders-Key");
  await field(page, "None").check();
  expect((await saved(page)).server).not.toHaveProperty("signIn");
});

test("a template's variable gets fixed values, and own code", async ({ page }) => {
  await page.goto("./");
  await select(page, "order");
  await button(page, "Completion").click();
  await page.getByLabel(/^Values for /).pressSequentially("A-1001\nA, B\n");
  await field(page, "Suggest with own code").check();
  await expect(region(page, "Completion")).toContainText("order.complete.ts");
  await expect(region(page, "Code")).toContainText('["A-1001", "A, B"]');
});
