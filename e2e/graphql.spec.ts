import { expect, test } from "@playwright/test";
import { graphqlServer, TRACKER_SCHEMA } from "../lib/testing/services/graphql.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { dialog, drop, fileWith, finish, open } from "./import.ts";
import { result, run, tab } from "./try.ts";
import { button, expectAccessible, field, paste, region, select, writeCode } from "./workbench.ts";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization, content-type",
};

test("someone who writes no GraphQL ticks fields, tries the tool and sends it for real", async ({
  page,
}) => {
  const tracker = graphqlServer(TRACKER_SCHEMA, { viewer: { name: "From the API" } });
  await using api = await mockApi(async (request) => ({
    ...(request.method === "POST" && (await tracker(request))),
    headers: CORS,
  }));
  await open(page);
  await drop(page, fileWith("tracker.graphql", TRACKER_SCHEMA));
  await expect(dialog(page)).toContainText("4 of 6 selected");
  await field(dialog(page), "Endpoint").fill(`${api.url}/graphql`);
  await button(dialog(page), "Select none").click();
  await button(dialog(page), "Fields that viewer returns").click();
  await field(dialog(page), "email").uncheck();
  await expect(dialog(page)).toContainText("1 of 6 selected");
  await expectAccessible(page, "[role=dialog]");
  await finish(page);

  await page.getByRole("tab", { name: "Try" }).click();
  await run(page, "Tool: tracker_viewer");
  await expect(result(page)).toContainText('"name"');
  await expect(result(page)).not.toContainText("email");
  expect(api.requests).toEqual([]);
  await button(tab(page), `Send for real to ${api.url}`).click();
  await expect(result(page)).toContainText("From the API");

  // The schema is fetched again, on a click, and has lost a field that the tool uses.
  const newer = graphqlServer(TRACKER_SCHEMA.replace("name: String!", "fullName: String!"));
  api.answer(async (request) => ({
    ...(request.method === "POST" && (await newer(request))),
    headers: CORS,
  }));
  await button(page, "Replace schema").click();
  await field(page, "Authorization header, if the endpoint needs one").fill("made-up-key");
  await button(page, "Fetch from the endpoint").click();
  await expect(page.getByText("It breaks tracker_viewer.")).toBeVisible();
  expect(api.requests.at(-1).headers.authorization).toBe("made-up-key");
  await expect(region(page, "Behaviour").locator(".squiggly-error")).toBeVisible();

  await writeCode(page, "Query or mutation", "query ($id: ID!) { issue(id: $id) { }}");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("creat");
  await expect(page.locator(".suggest-widget")).toContainText("createdAt");
  await page.keyboard.press("Enter");
  await expect(region(page, "Behaviour").locator(".squiggly-error")).toBeHidden();
  await expect(region(page, "Input")).toContainText("Such as ENG-42.");
  await expect(region(page, "Output")).toContainText("createdAt");
  await expectAccessible(page);
});

test("a schema is pasted, and the owner picks which input fields are listed", async ({ page }) => {
  await open(page);
  await paste(page, TRACKER_SCHEMA);
  await expect(dialog(page)).toContainText("4 of 6 selected");
  await field(dialog(page), "Endpoint").fill("https://tracker.example/graphql");
  await finish(page);
  await select(page, "api_issues");

  await button(page, "Replace schema").click();
  await field(page, "SDL or an introspection result").focus();
  await paste(
    page,
    TRACKER_SCHEMA.replace("input IssueFilter {", "input IssueFilter { sprint: Int"),
  );
  await button(region(page, "Input"), "Fields of filter").click();
  const code = region(page, "Code");
  await expect(code).toContainText("sprint");
  await field(region(page, "Input"), "filter.sprint").uncheck();
  await expect(code).not.toContainText("sprint");
  await button(page, "Choose for me").click();
  await expect(code).toContainText("sprint");
});
