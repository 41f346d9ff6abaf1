// These make requests to a loopback listener, which the workbench's own `test` counts as a fault.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { npm } from "../lib/testing/workspace.ts";
import { downloadAndBuild } from "./built.ts";
import { choose, codeTool, openTry, result, run, tab, unfold, withApi, withTools } from "./try.ts";
import { button, field, openProjectFile, region } from "./workbench.ts";

const TOKEN = "tok-7f3a9c51e2";
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization",
};

const reachOut = (
  url: string,
) => `const settled = (start) => new Promise((ok, no) => start(ok, no));
const script = (text) => "data:text/javascript," + encodeURIComponent(text);
const ways = {
  fetch: () => WorkerGlobalScope.prototype.fetch.call(self, "${url}/fetch", { mode: "no-cors" }),
  xhr: () => settled((onload, onerror) => {
    const request = Object.assign(new XMLHttpRequest(), { onload, onerror });
    request.open("GET", "${url}/xhr");
    request.send();
  }),
  socket: () => settled((onopen, onerror) => Object.assign(new WebSocket("${url.replace("http", "ws")}"), { onopen, onerror })),
  events: () => settled((onopen, onerror) => Object.assign(new EventSource("${url}/events"), { onopen, onerror })),
  script: () => importScripts("${url}/script"),
  module: () => {
    importScripts(URL.createObjectURL(new Blob(['self.loading = import("${url}/module")'], { type: "text/javascript" })));
    return self.loading;
  },
  font: () => new FontFace("f", "url(${url}/font)").load(),
  worker: () => settled((ok, no) => {
    const inner = new Worker(script('fetch("${url}/worker", { mode: "no-cors" }).then(() => postMessage(1), () => postMessage(0))'));
    Object.assign(inner, { onmessage: ({ data }) => (data ? ok() : no()), onerror: no });
  }),
  database: () => indexedDB.open("keyval-store"),
  cache: () => caches.keys(),
  page: () => parent.document.title,
};
export default async function reach() {
  const open = [];
  for (const [name, way] of Object.entries(ways)) await (async () => way())().then(() => open.push(name), () => {});
  const { status } = await fetch("${url}/through-the-page");
  return "open: [" + open + "], sample: " + status;
}`;

test("handler code reaches neither the network nor the page's storage @firefox", async ({
  page,
}) => {
  await using listener = await mockApi({ headers: CORS });
  await openTry(page, withTools([codeTool("shop_reach", reachOut(listener.url))]));
  await run(page, "Tool: shop_reach");
  await expect(result(page)).toContainText("open: [], sample: 200");
  // The listener is within this browser's reach, so it would have heard.
  await page.evaluate((url) => fetch(`${url}/control`).then(() => {}), listener.url);
  expect(listener.requests.map(({ url }) => url)).toEqual(["/control"]);
});

test("a loop is stopped, code that needs Node says so, and the other tools still run @firefox", async ({
  page,
}) => {
  await openTry(page, {
    ...withTools([
      codeTool("shop_loop", 'export default () => { for (;;) console.log("again"); };'),
      codeTool(
        "shop_file",
        'import { readFileSync } from "node:fs";\nexport default () => readFileSync("a");',
      ),
      codeTool(
        "shop_date",
        'import { format } from "date-fns";\nexport default () => format(0, "y");',
      ),
      codeTool("shop_bytes", 'export default () => Buffer.from("a").toString("hex");'),
      codeTool("shop_here", "export default () => import.meta.url;"),
      codeTool(
        "shop_tax",
        "namespace Tax { export const rate = 2; }\nexport default () => Tax.rate;",
      ),
    ]),
    dependencies: [{ id: "d", name: "date-fns", version: "^4.1.0" }],
  });
  await expect(result(page).getByRole("status")).toBeEmpty();
  await choose(page, "Tool: shop_loop");
  await button(tab(page), "Run").click();
  await field(page, "Title").fill("Typed during the loop");
  await expect(result(page)).toContainText("Look for an endless loop.");
  await expect(field(page, "Title")).toHaveValue("Typed during the loop");

  for (const [name, need] of Object.entries({
    file: "node:fs",
    date: "date-fns",
    bytes: "Buffer",
    here: "import.meta",
    tax: "namespace",
  })) {
    await run(page, `Tool: shop_${name}`);
    await expect(result(page)).toContainText(new RegExp(`runs only after download.*${need}`));
  }
  await run(page, "Tool: orders_lookup");
  await expect(result(page)).toContainText("shipped");
});

test("a real request goes to the chosen origin alone, without cookies or redirects", async ({
  page,
  context,
}) => {
  await using api = await mockApi({ headers: CORS, body: { left: 7 } });
  await using other = await mockApi({ headers: CORS });
  const both = codeTool(
    "shop_both",
    `export default async () => { await fetch("${api.url}/a", { credentials: "include" }); await fetch("${other.url}/b"); };`,
  );
  await context.addCookies([{ name: "session", value: "mine", url: api.url }]);
  await openTry(page, withApi(api.url, [both]));
  const send = () => button(tab(page), `Send for real to ${api.url}`).click();

  await choose(page, "Tool: shop_stock", { sku: "it's/1" });
  await unfold(page, "Settings");
  await field(tab(page), "SHOP_TOKEN").fill(TOKEN);
  await unfold(page, "Sample reply");
  await field(tab(page), "Reply body").fill('{"left": 3}');
  await run(page);
  await expect(result(page)).toContainText('"left": 3');
  const shown = region(page, "HTTP request");
  await expect(shown).toContainText(`GET ${api.url}/stock/it%27s%2F1`);
  await button(shown, "cURL").click();
  await expect(shown).toContainText("-H 'authorization: Bearer [secret]'");
  expect(api.requests).toEqual([]);

  await send();
  await expect(result(page)).toContainText('"left": 7');
  expect(api.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN}`);

  api.answer(({ method }) => ({
    status: method === "GET" ? 302 : 204,
    headers: { ...CORS, location: other.url },
  }));
  await send();
  await expect(result(page)).toContainText("the page did not follow");

  api.answer({ body: { left: 1 } });
  await send();
  await expect(result(page)).toContainText("does not allow calls from web pages (CORS)");

  api.answer({ headers: CORS });
  await run(page, "Tool: shop_both");
  await send();
  await expect(result(page)).toContainText(`this run may reach only ${api.url}`);
  expect(api.requests.at(-1).url).toBe("/a");
  expect(api.requests.filter(({ headers }) => headers.cookie ?? headers.referer)).toEqual([]);
  expect(other.requests).toEqual([]);

  // A project that is opened later may give its setting the same id and name.
  await openProjectFile(page, withApi(other.url));
  await expect(field(tab(page), "What to call")).not.toContainText("shop_both");
  await unfold(page, "Settings");
  await expect(field(tab(page), "SHOP_TOKEN")).toHaveValue("");
});

test("an OAuth sign-in and its API are each allowed in turn, and neither gets a sample token", async ({
  page,
}) => {
  await using issuer = await mockApi({ headers: CORS, body: { access_token: TOKEN } });
  await using api = await mockApi({ headers: CORS, body: { left: 7 } });
  const project = withApi(api.url);
  const plain = (name, value) => ({
    id: name,
    name,
    required: true,
    secret: false,
    default: value,
  });
  project.settings.push(plain("TOKEN_URL", issuer.url), plain("CLIENT_ID", "shop"));
  project.apis[0].credentials = [
    {
      id: "c",
      name: "oauth",
      type: "clientCredentials",
      tokenUrlSetting: "TOKEN_URL",
      clientIdSetting: "CLIENT_ID",
      clientSecretSetting: "token",
      scopes: [],
    },
  ];
  await openTry(page, project);
  await unfold(page, "Settings");
  await field(tab(page), "SHOP_TOKEN").fill("the-client-secret");
  await run(page, "Tool: shop_stock");
  await button(tab(page), `Send for real to ${issuer.url}`).click();
  await expect(result(page)).toContainText(`may reach only ${issuer.url}`);
  expect(api.requests).toEqual([]);
  await button(tab(page), `Send for real to ${api.url}`).click();
  await expect(result(page)).toContainText('"left": 7');
  expect(api.requests.at(-1).headers.authorization).toBe(`Bearer ${TOKEN}`);
  await expect(tab(page)).not.toContainText(TOKEN);
});

test("saved examples hold no secret, stand alone, and fail when their handler breaks", async ({
  page,
}) => {
  test.slow();
  await using api = await mockApi({
    headers: CORS,
    body: { left: 7, echo: TOKEN, refresh_token: "issued-by-the-api" },
  });
  await openTry(
    page,
    withApi(api.url, [codeTool("shop_dice", "export default () => Math.random();")]),
  );
  async function save(notice: string) {
    await button(result(page), "Save as example").click();
    await expect(page.getByText(notice)).toBeVisible();
  }

  await run(page, "Tool: orders_refund");
  await save("It is now a test");
  await run(page);
  await save("On a freshly started server");
  await run(page, "Tool: orders_lookup");
  await expect(result(page)).toContainText("refunded");
  await save("differs from the result shown");
  await button(tab(page), "Check A-1001").click();
  await expect(region(page, "Examples")).toContainText("Passes");
  await run(page, "Tool: shop_dice");
  await save("differs from run to run");
  await run(page, "Resource: order");
  await save('Saved the example "A-1001". It holds');

  await unfold(page, "Settings");
  await field(tab(page), "SHOP_TOKEN").fill(TOKEN);
  await run(page, "Tool: shop_stock");
  await button(tab(page), `Send for real to ${api.url}`).click();
  await expect(result(page)).toContainText('"left": 7');
  await save('Saved the example "sample"');

  await using folder = await downloadAndBuild(page);
  const read = (path: string) => readFile(join(folder.dir, path), "utf8");
  for (const path of Object.keys(JSON.parse(await read(".mcp-generator.json")).files)) {
    expect(await read(path), path).not.toMatch(new RegExp(`${TOKEN}|issued-by-the-api`));
  }
  expect(await read("README.md")).toContain("### `shop_stock`: sample");

  api.requests.length = 0;
  const runExamples = (...options: string[]) =>
    npm(folder.dir, "exec", "--", "tsx", "--test", ...options, "test/examples.test.ts");
  expect(await runExamples()).toContain("shop_stock: sample");
  await writeFile(
    join(folder.dir, "src/handlers/tools/orders_refund.ts"),
    "export default () => ({ amount: 0 });",
  );
  await expect(runExamples("--test-name-pattern=refund")).rejects.toThrow(
    /(not ok \d+ -|✖) orders_refund: A-1001/,
  );
  expect(api.requests).toEqual([]);
});
