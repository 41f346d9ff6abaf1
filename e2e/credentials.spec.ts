import { codeTool, openTry, result, run, tab, unfold, withApi } from "./try.ts";
import { button, expect, field, outline, test } from "./workbench.ts";

test("each kind of credential shows its own fields, and makes its settings", async ({ page }) => {
  await page.goto("./");
  await button(page, "Add tool").click();
  await field(page, "HTTP request").check();
  await outline(page).getByText("orders", { exact: true }).first().click();
  await expect(page.getByText("1 request goes here.")).toBeVisible();
  await button(page, "Add credential").click();
  await expect(field(page, "Variable for the token")).toHaveValue("ORDERS_TOKEN");

  await field(page, "Credential type").selectOption("API key");
  await expect(field(page, "Sent as")).toHaveValue("X-API-Key");
  await expect(field(page, "Variable for the key")).toHaveValue("ORDERS_API_KEY");

  await field(page, "Credential type").selectOption("Basic login");
  await expect(field(page, "Variable for the password")).toHaveValue("ORDERS_PASSWORD");

  await field(page, "Credential type").selectOption("OAuth client credentials");
  await expect(field(page, "Token URL")).toBeVisible();
  await expect(field(page, "Word before the token")).toBeVisible();
  const more = page.getByRole("checkbox", { name: /^Send more fields/ });
  const variable = field(page, "Variable for the token request's fields");
  await more.check();
  await expect(variable).toHaveValue("ORDERS_TOKEN_PARAMETERS");
  await more.uncheck();
  await expect(variable).toBeHidden();
});

test("a person's sign-in runs in Try, and a shared endpoint asks whose account it is", async ({
  page,
}) => {
  await openTry(page, withApi("https://api.invalid", [], { transport: "http", signIn: "oauth" }));
  await outline(page).getByText("shop", { exact: true }).last().click();
  await field(page, "Credential type").selectOption("OAuth as a person");
  await expect(field(page, "Redirect URL")).toHaveValue("http://127.0.0.1:8419/callback");
  const warning = page.getByText("so that they do not all act as you").first();
  await expect(warning).toBeVisible();
  await field(page, "Account of those who call a shared endpoint").selectOption("tokenExchange");
  await expect(warning).toBeHidden();

  await run(page, "Tool: shop_stock");
  await expect(result(page).getByRole("status")).toHaveText(/Success/);
  await unfold(page, "Settings");
  await field(tab(page), "SHOP_CLIENT_ID").fill("my-app");
  await run(page);
  await expect(result(page)).toContainText("The page cannot sign in");
});

test("a shared endpoint's API key is shared in one click, and Try masks a secret in own code's result", async ({
  page,
}) => {
  const code = "export default (_input, context) => `key=${context.settings.SHOP_TOKEN}`;";
  const tools = [
    codeTool("shop_careless", code),
    codeTool("shop_meant", `export const returnsSecrets = true;\n${code}`),
  ];
  await openTry(
    page,
    withApi("https://api.invalid", tools, { transport: "http", signIn: "token" }),
  );
  await outline(page).getByText("shop", { exact: true }).last().click();
  await field(page, "Credential type").selectOption("API key");
  await button(page, "Share it with every caller").first().click();
  await expect(field(page, "Account of those who call a shared endpoint")).toHaveValue("shared");

  await unfold(page, "Settings");
  await field(tab(page), "SHOP_TOKEN").fill("made-up-key-0123");
  await run(page, "Tool: shop_careless");
  await expect(result(page)).toContainText("key=SECRET_MASKED_BY_THE_SERVER");
  await run(page, "Tool: shop_meant");
  await expect(result(page)).toContainText("key=made-up-key-0123");
});
