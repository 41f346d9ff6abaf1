import { connect } from "../lib/testing/connect.ts";
import { fixedResource } from "../lib/testing/projects/items.ts";
import { downloadAndBuild } from "./built.ts";
import { choose, codeTool, openTry, result, run, tab, unfold, withTools } from "./try.ts";
import {
  button,
  expect,
  expectAccessible,
  field,
  region,
  select,
  test,
  writeCode,
} from "./workbench.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const media = codeTool(
  "shop_media",
  `const note = await Promise.resolve("<img src=x onerror=alert(1)><b>bold</b>");
export default () => ({ content: [
  { type: "text", text: note },
  { type: "image", data: "${PIXEL}", mimeType: "image/png" },
  { type: "audio", data: "UklGRg==", mimeType: "audio/wav" },
  { type: "resource", resource: { uri: "docs://note", text: "Inside a resource" } },
] });`,
);

const logo = fixedResource("logo", "shop://logo", "", {
  mimeType: "application/octet-stream",
  behaviour: "code",
  code: "export default () => Uint8Array.of(0, 200, 255, 7);",
});

const offSchema = codeTool("shop_count", 'export default () => ({ count: "many" });', {
  output: { type: "object", fields: [{ id: "count", name: "count", schema: { type: "integer" } }] },
});

test("Try and Run show the example's order, and an edit takes effect on the next run", async ({
  page,
}) => {
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(request.url()));
  await page.goto("./");
  await expect(region(page, "Code")).toContainText("src/server.ts");
  expect(loaded.filter((url) => url.includes("sandbox"))).toEqual([]);

  await page.getByRole("tab", { name: "Try" }).click();
  await expect(field(tab(page), "orderId")).toHaveValue("A-1001");
  await run(page);
  await expect(result(page)).toContainText('"status": "shipped"');
  expect(loaded.filter((url) => url.includes("sdk-1"))).toEqual([]);

  await field(tab(page), "orderId").fill("B-2");
  await page.keyboard.press("Enter");
  await expect(result(page)).toContainText('No order "B-2"');
  await expect(result(page).getByRole("listitem")).toHaveText([
    /src\/handlers\/shared\/orders.ts:17if \(!order\) throw/,
    /src\/handlers\/tools\/orders_lookup.ts:5const \{ status, eta \}/,
  ]);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.evaluate(() =>
      Promise.all(document.getAnimations().map(({ finished }) => finished)),
    );
    await expectAccessible(page, '[aria-label="Try"]');
  }

  await button(result(page), "src/handlers/tools/orders_lookup.ts:5").click();
  await writeCode(page, "Handler code", 'export default () => ({ status: "pending" });');
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(result(page)).toContainText('"status": "pending"');

  await select(page, "order");
  await run(page);
  await expect(result(page)).toContainText("Desk lamp");
});

const calls = [
  ["Tool: orders_lookup", "callTool", { orderId: "A-1001" }],
  ["Tool: orders_lookup", "callTool", { orderId: "nope" }],
  ["Tool: orders_lookup", "callTool", {}],
  ["Tool: orders_refund", "callTool", { orderId: "A-1002" }],
  ["Tool: orders_refund", "callTool", { orderId: "A-1002" }],
  ["Tool: shop_count", "callTool", {}],
  ["Tool: shop_media", "callTool", {}],
  ["Resource: policy", "readResource", {}, "docs://refund-policy"],
  ["Resource: logo", "readResource", {}, "shop://logo"],
  ["Resource: order", "readResource", { orderId: "A-1002" }, "orders://A-1002"],
  ["Resource: order", "readResource", { orderId: "a b" }, "orders://a%20b"],
  ["Prompt: summarize-order", "getPrompt", { orderId: "A-1001" }],
  ["Prompt: summarize-order", "getPrompt", {}],
] as const;

async function copied(page, scope, name) {
  await button(scope, name).last().click();
  return JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
}

/** The server's last message, as the tab shows it. */
async function lastAnswer(page) {
  await unfold(page, "JSON-RPC messages");
  await tab(page).getByRole("button", { name: "from the server" }).last().click();
  const { result: answer, error } = await copied(page, tab(page), "Copy");
  await unfold(page, "JSON-RPC messages");
  return answer ?? error;
}

test.describe("the page answers as the download does", () => {
  test.use({ permissions: ["clipboard-read", "clipboard-write"] });

  for (const target of ["sdk-2", "sdk-1"]) {
    test(`on ${target}`, async ({ page }) => {
      // What serves only HTTP cannot load in a browser, and must not stand in the way.
      const features = { target, signIn: "oauth", stateful: true, pageSize: 2 };
      const project = withTools([{ ...offSchema, scopes: ["count"] }, media], features);
      await openTry(page, { ...project, resources: [...project.resources, logo] });
      await using folder = await downloadAndBuild(page);
      await using server = await connect(folder.dir);
      const { client } = server;
      let wire;
      const receive = client.transport.onmessage;
      client.transport.onmessage = (message, extra) => {
        wire = structuredClone(message.result ?? message.error);
        receive(message, extra);
      };

      for (const [label, method, args, uri] of calls) {
        await run(page, label, args);
        await client[method](uri ? { uri } : { name: label.split(": ")[1], arguments: args }).catch(
          () => {},
        );
        expect(await lastAnswer(page), `${label} ${JSON.stringify(args)}`).toEqual(wire);
      }

      await button(tab(page), "What the model sees").click();
      expect(await copied(page, tab(page), "Copy tools/list")).toEqual(
        (await client.listTools()).tools,
      );
      await expect(region(page, "Resources")).toContainText("Order A-1003");
      expect(await copied(page, tab(page), "Copy prompts/list")).toEqual(
        (await client.listPrompts()).prompts,
      );
    });
  }
});

test("content shows by its type and never as HTML, with logs, progress and a way to cancel", async ({
  page,
}) => {
  const slow = codeTool(
    "shop_slow",
    `let wasAborted = false;
export default async function slow(_input, { signal, progress, log }) {
  if (wasAborted) return "The last call saw its signal.";
  console.log("starting", { step: 1 });
  await log("info", "halfway");
  await progress(1, 2, "Packing");
  await new Promise((done) => signal.addEventListener("abort", done));
  wasAborted = true;
}`,
  );
  await openTry(page, withTools([media, slow]));
  await run(page, "Tool: shop_media");
  await expect(result(page)).toContainText("<img src=x onerror=alert(1)><b>bold</b>");
  await expect(result(page).locator("b")).toHaveCount(0);
  await expect(result(page).locator("img")).toHaveJSProperty("naturalWidth", 1);
  await expect(result(page).locator("audio")).toBeVisible();
  await expect(result(page)).toContainText("Inside a resource");

  await choose(page, "Tool: shop_slow");
  await button(tab(page), "Run").click();
  await expect(result(page)).toContainText("Progress: 1 of 2 · Packing");
  await expect(tab(page)).toContainText(/starting \{"step":1\}\s+.*halfway/);
  await button(tab(page), "Cancel").click();
  await expect(result(page)).toContainText("The call was cancelled.");
  await run(page);
  await expect(result(page)).toContainText("The last call saw its signal.");
});

for (const target of ["sdk-2", "sdk-1"]) {
  test(`a tool that needs confirming asks the person, on ${target}`, async ({ page }) => {
    const counter = "let runs = 0;\nexport default () => `run ${++runs}`;";
    await openTry(page, withTools([codeTool("shop_ask", counter, { confirm: true })], { target }));
    await choose(page, "Tool: shop_ask");
    await button(tab(page), "Run").click();
    await button(result(page), "Decline").click();
    await expect(result(page).getByRole("status")).toContainText("Error");
    await button(tab(page), "Run").click();
    await button(result(page), "Allow").click();
    await expect(result(page)).toContainText("run 1");
  });
}

test("a target that cannot run in a browser runs its handlers on sdk-2, and says so", async ({
  page,
}) => {
  await openTry(page, withTools([media], { target: "askr" }));
  await expect(tab(page)).toContainText("the same handlers run on SDK 2");
  await run(page);
  await expect(result(page)).toContainText('"status": "shipped"');
});

test("a keyword finds its tool, also on a server with a name of two words", async ({ page }) => {
  await openTry(page, withTools([media], { searchMode: true, name: "corner-shop" }));
  await select(page, "shop_media");
  await field(page, "Keywords").fill("parcel, shipment");
  await run(page, "Tool: corner_search_operations", { query: "my parcel" });
  await expect(result(page)).toContainText("shop_media (");
});

test("search mode is called as a model calls it", async ({ page }) => {
  await openTry(page, withTools([media], { searchMode: true }));
  await run(page, "Tool: shop_search_operations", { query: "refund" });
  await expect(result(page)).toContainText("orders_refund (changes data)");
  await run(page, "Tool: orders_refund");
  await expect(tab(page)).toContainText("called through shop_call_write");
  await expect(result(page)).toContainText('"amount": 49');
  await run(page, "Tool: shop_describe_operation");
  await expect(result(page)).toContainText('"callWith": "shop_call_read"');
  await run(page, "Tool: orders_lookup");
  await expect(result(page)).toContainText('"status": "refunded"');
  await button(tab(page), "What the model sees").click();
  await expect(region(page, "Tools").getByRole("button", { name: /^(shop|orders)_/ })).toHaveText([
    /^shop_search_operations/,
    /^shop_describe_operation/,
    /^shop_call_read/,
    /^shop_call_write/,
  ]);
});

test("the form gives each kind of argument, and text that is no JSON is not sent", async ({
  page,
}) => {
  const fields = Object.entries({
    count: { type: "integer", minimum: 3 },
    rush: { type: "boolean" },
    size: { type: "enum", values: ["S", "L"] },
    tags: { type: "array", items: { type: "string" } },
    to: { type: "object", fields: [{ id: "city", name: "city", schema: { type: "string" } }] },
  }).map(([name, schema]) => ({ id: name, name, schema }));
  await openTry(
    page,
    withTools([
      codeTool("shop_echo", "export default (input) => input;", {
        input: { type: "object", fields },
      }),
    ]),
  );
  await choose(page, "Tool: shop_echo");
  await field(tab(page), "tags").fill('["a",');
  await button(tab(page), "Run").click();
  await expect(field(tab(page), "tags")).toBeFocused();
  await expect(result(page).getByRole("status")).toBeEmpty();

  await field(tab(page), "tags").fill('["a"]');
  await field(tab(page), "rush").selectOption("false");
  await field(tab(page), "size").selectOption("L");
  await field(tab(page), "city").fill("Oslo");
  await run(page);
  expect(JSON.parse(await result(page).locator("pre").innerText())).toEqual({
    count: 3,
    rush: false,
    size: "L",
    tags: ["a"],
    to: { city: "Oslo" },
  });
});

test("a slow pattern freezes neither the page nor the server", async ({ page }) => {
  const sentence = "The quick brown fox jumps over the lazy dog and then another one at noon.";
  const schema = { type: "string", pattern: "^([a-zA-Z0-9]+\\s?)*$", default: sentence };
  const input = { type: "object", fields: [{ id: "title", name: "title", schema }] };
  const code = "export default ({ title }) => `Saved ${title}`;";
  await openTry(page, withTools([codeTool("shop_save", code, { input })], { openTelemetry: true }));
  await run(page, "Tool: shop_save", { title: sentence });
  await expect(result(page)).toContainText("must match pattern");
  await field(tab(page), "Arguments as JSON").fill('{ "title": "Two words" }');
  await run(page);
  await expect(result(page)).toContainText("Saved Two words");
});
