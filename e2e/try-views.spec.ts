// `plainTest`, because the workbench's own counts a request to a listener as a fault, and in Firefox whatever a policy refuses.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { test as plainTest } from "@playwright/test";
import { buildSync } from "esbuild";
import { databaseStarter } from "../lib/project/starters/database.ts";
import { mockApi } from "../lib/testing/services/mock-api.ts";
import { viewProject } from "../lib/testing/projects/view-project.ts";
import { unpacked } from "./built.ts";
import { codeTool, openTry, run, tab, withApi, withTools } from "./try.ts";
import { viewIn } from "../lib/testing/services/view-host.ts";
import {
  button,
  chooseFromMenu,
  downloadZip,
  expect,
  expectAccessible,
  field,
  region,
  select,
  test,
  writeCode,
} from "./workbench.ts";

test("Try shows a view as it is edited", async ({ page }) => {
  const list =
    'export default () => [{ orderId: "A-1001", total: 49 }, { orderId: "A-1002", total: 12.5 }];';
  const withOwnHtml = viewProject("sdk-1");
  const tools = [...withOwnHtml.tools.slice(0, 2), codeTool("orders_list", list)];
  await openTry(page, { ...withOwnHtml, tools });
  const view = viewIn(page);

  await run(page, "Tool: orders_list");
  await field(page, "Kind of view").selectOption("Table");
  await expect(view.getByRole("columnheader")).toHaveText(["Order ID", "Total"]);
  await button(tab(page), "Dark").click();
  await expect(view.locator("html")).toHaveCSS("color-scheme", "dark");

  await field(page, "A row opens").selectOption("orders_lookup");
  await select(page, "orders_lookup");
  await field(page, "Name").first().fill("orders_find");
  await run(page, "Tool: orders_list");
  await button(view, "A-1002").click();
  await expect(view.getByRole("definition")).toHaveText(["pending"]);

  await button(page, "Add column").click();
  await field(page, "Field").fill("total");
  await field(page, "Format").selectOption("Currency");
  await field(page, "Currency").fill("EUR");
  await expect(view.getByRole("cell")).toHaveText(["€49.00", "€12.50"]);
  await expectAccessible(page);

  await field(page, "Kind of view").selectOption("Own HTML");
  await button(tab(page), "Show the view").click();
  await expect(view.locator("#result")).toContainText('"orderId": "A-1001"');
  await writeCode(page, "View HTML", "<p>Mine</p>");
  await button(tab(page), "Show the view").click();
  await expect(view.getByText("Mine")).toBeVisible();
});

test("the SQL starter has a table and a chart, which a view in an endless loop leaves working", async ({
  page,
}) => {
  const view = { view: { kind: "html" }, viewCode: "<script>for (;;);</script>" };
  const tools = [...databaseStarter.tools, codeTool("shop_loop", "export default () => 1;", view)];
  await openTry(page, { ...databaseStarter, tools });
  await run(page, "Tool: shop_list_orders", {});
  await expect(viewIn(page).getByRole("cell", { name: "€120.50" })).toBeVisible();
  await run(page, "Tool: shop_loop");
  await button(tab(page), "Show the view").click();
  await expect(tab(page)).toContainText("The view stopped answering");
  await run(page, "Tool: shop_sales_by_month");
  await viewIn(page)
    .getByRole("group", { name: /^Sales by Month/ })
    .focus();
  await expect(viewIn(page).getByRole("status")).toHaveText("Jan 2026Sales€184.50");
});

const peer = (port: number) =>
  `const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${port}' }] }); peer.createDataChannel(''); peer.setLocalDescription()`;

/** Counts connections, since a hint opens one and sends no request. */
async function hintListener() {
  const server = createServer((socket) => (heard.push(socket), socket.destroy()));
  const heard = [];
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, { heard, url: `http://127.0.0.1:${server.address().port}` });
}

const reachOut = (url: string) => `<img src="${url}/image">
<link rel="stylesheet" href="${url}/style"><link rel="prefetch" href="${url}/prefetch">
<iframe src="${url}/frame"></iframe><form action="${url}/form"></form>
<p>trying</p>
<script type="module">
const ways = {
  fetch: () => fetch("${url}/fetch", { mode: "no-cors" }),
  module: () => import("${url}/module"),
  storage: () => localStorage.length,
  database: () => indexedDB.open("keyval-store"),
  proxy: () => parent.document.title,
  page: () => top.document.title,
  navigation: () => (top.location = "${url}/top"),
  proxyNavigation: () => (parent.location = "${url}/parent"),
  window: () => window.open("${url}/window").focus(),
};
const open = [];
for (const [name, way] of Object.entries(ways)) await (async () => way())().then(() => open.push(name), () => {});
navigator.sendBeacon("${url}/beacon");
document.forms[0].submit();
const { data } = await view.callTool("shop_stock", { sku: "a" });
document.querySelector("p").innerHTML = "open: [" + open + "], sample: " + typeof data.left;
</script>`;

const TRUST = "Trust this project and run it";

plainTest(
  "own HTML reaches neither the page nor its storage, and sends no request @firefox",
  async ({ page, browserName }) => {
    await using listener = await mockApi({ headers: { "access-control-allow-origin": "*" } });
    await openTry(page, withApi(listener.url, [ownView("shop_reach", reachOut(listener.url))]));
    const address = page.url();
    await showView(page, "shop_reach");
    if (browserName === "firefox") await button(tab(page), TRUST).click();
    await expect(viewIn(page).locator("p")).toHaveText("open: [], sample: number");
    await expect(region(page, "In the host")).toContainText("No request left the page");
    // The listener is within this browser's reach, so it would have heard.
    await page.evaluate((url) => fetch(`${url}/control`).then(() => {}), listener.url);
    expect(listener.requests.map(({ url }) => url)).toEqual(["/control"]);
    expect(page.url()).toBe(address);
  },
);

const ownView = (name: string, viewCode: string) =>
  codeTool(name, "export default () => 1;", { view: { kind: "html" }, viewCode });

async function showView(page, tool = "orders_lookup") {
  await page.getByRole("tab", { name: "Try" }).click();
  await run(page, `Tool: ${tool}`);
  await expect(button(tab(page), "Show the view")).toBeVisible();
  await expect(tab(page).locator("iframe")).toHaveCount(0);
  await button(tab(page), "Show the view").click();
}

test("own HTML runs as it is written, also with a library inside", async ({ page }) => {
  const contents = `import { createRoot } from "react-dom/client";
    view.onResult(({ text }) => createRoot(document.querySelector("p")).render(text + " <link>"));`;
  const stdin = { contents, resolveDir: "." };
  const [script] = buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles;
  await openTry(page, withTools([ownView("shop_react", `<p></p><script>${script.text}</script>`)]));
  await showView(page, "shop_react");
  await expect(viewIn(page).locator("p")).toHaveText("1 <link>");
});

const hint = (url: string) => `<link rel=preconnect href=${url}>`;
const FILL = "position: fixed; inset: 0; width: 100%; height: 100%";
const link = (url: string) => `<a href="${url}" style="${FILL}">Go</a>`;
const onPress = (code: string) => `<div style="${FILL}" onmousedown='${code}'></div>`;

/** Each is set off as the view loads, or by a press anywhere in it. */
const waysOut: Record<string, (url: string) => string> = {
  hint,
  scripted_hint: (url) => onPress(`this.innerHTML = "${hint(url)}"`),
  written_hint: (url) => `<script>document.write("${hint(url)}")</script>`,
  frames: (url) => `<iframe src="${url}"></iframe><iframe srcdoc="${hint(url)}"></iframe>`,
  location: (url) => onPress(`location = "${url}"`),
  refresh: (url) =>
    onPress(`this.innerHTML = \`<meta http-equiv="refresh" content="0; url=${url}">\``),
  link,
  scripted_links: (url) =>
    onPress(
      `for (const how of [{ download: "x" }, { target: "_blank" }, { target: "_top" }, { ping: "${url}" }]) Object.assign(document.createElement("a"), { href: "${url}", ...how }).click()`,
    ),
  made_up_click: (url) =>
    onPress(
      `Object.assign(document.createElement("a"), { href: "${url}" }).dispatchEvent(new MouseEvent("click", { ctrlKey: true }))`,
    ),
  objects: (url) => `<object data="${url}"></object><embed src="${url}">`,
  late_link: (url) => `<a style="${FILL}" onmousedown="this.href = '${url}'">Go</a>`,
  closed_root: (url) =>
    `<div></div><script>document.querySelector("div").attachShadow({ mode: "closed" }).innerHTML = '${link(url)}'</script>`,
  declared_root: (url) => `<div><template shadowRootMode="closed">${link(url)}</template></div>`,
  svg: (url) =>
    `<svg style="${FILL}"><defs><a id="a" href="${url}"><rect width="999" height="999"/></a></defs><use href="#a"/></svg>`,
  math: (url) => `<math href="${url}" style="${FILL}"><mi>x</mi></math>`,
};

/** In a private window, which a test otherwise gets, Chromium follows no hint. */
const withProfile = plainTest.extend({
  context: async ({ playwright, launchOptions, baseURL, viewport }, use) => {
    const args = [...(launchOptions.args ?? []), "--allow-loopback-in-peer-connection"];
    const options = { ...launchOptions, args, baseURL, viewport };
    await using context = await playwright.chromium.launchPersistentContext("", options);
    await use(context);
  },
});

withProfile("own HTML that tries to leave opens no connection", async ({ page }) => {
  plainTest.slow();
  await using listener = await hintListener();
  const ways = Object.entries(waysOut);
  const pressed = `<script>view.onResult(() => (document.title = "Ready"))</script>`;
  await openTry(
    page,
    withTools(ways.map(([name, way]) => ownView(name, way(listener.url) + pressed))),
  );
  for (const [name] of ways) {
    await showView(page, name);
    await expect(viewIn(page).locator("title")).toHaveJSProperty("text", "Ready");
    // The plain press is last, since in Chromium it leaves an error page.
    for (const how of [{ button: "middle" }, { modifiers: ["ControlOrMeta"] }, {}])
      await tab(page)
        .locator("iframe")
        .click({ position: { x: 20, y: 10 }, delay: 100, ...how });
    // Nothing marks a connection that is not made.
    await page.waitForTimeout(300);
    expect(listener.heard.length, name).toBe(0);
  }
  // In a frame with only the policy, both are heard.
  for (const way of [hint, link]) {
    await using control = await hintListener();
    await page.setContent(`<meta http-equiv="Content-Security-Policy" content="frame-src 'none'">
      <iframe sandbox srcdoc='${way(control.url)}'></iframe>`);
    await page.locator("iframe").click({ delay: 200, noWaitAfter: true });
    await expect.poll(() => control.heard.length).toBeGreaterThan(0);
  }
});

withProfile("own HTML sends nothing through WebRTC", async ({ page, context }) => {
  await using udp = createSocket("udp4");
  let packets = 0;
  udp.on("message", () => packets++);
  await once(udp.bind(0, "127.0.0.1"), "listening");
  const code = peer(udp.address().port);
  await openTry(page, withTools([ownView("shop_peer", `<button onclick="${code}">Go</button>`)]));
  await showView(page, "shop_peer");
  await button(viewIn(page), "Go").evaluate((go) => void window.setTimeout(() => go.click(), 100));
  // Not through the page, since Chromium may end the view's process, and Playwright then gives it up.
  await setTimeout(2000);
  expect(packets).toBe(0);
  await (await context.newPage()).evaluate(code);
  await expect.poll(() => packets).toBeGreaterThan(0);
});

/** Opens a project whose `orders_lookup` has own HTML, by the link that the page makes for it. */
async function openShared(page) {
  const project = viewProject("sdk-2");
  await openTry(page, { ...project, tools: project.tools.slice(0, 2) });
  await button(page, "Share").click();
  const shared = await field(page, "Link").inputValue();
  await page.goto("about:blank");
  await page.goto(shared);
  await expect(page.getByText("Opened the link as a new project")).toBeVisible();
}

async function expectRefused(page) {
  await showView(page);
  await expect(tab(page)).toContainText("the browser cannot keep it from the network");
  await expect(tab(page).locator("iframe")).toHaveCount(0);
}

const withNoAllowlist = plainTest.extend({
  launchOptions: ({ launchOptions: { args = [], ...rest }, browserName }, use) =>
    use({
      ...rest,
      args:
        browserName === "chromium" ? [...args, "--disable-features=ConnectionAllowlists"] : args,
    }),
});

withNoAllowlist(
  "a browser that cannot confine own HTML runs it only in a project that is trusted @firefox",
  async ({ page }) => {
    const said = viewIn(page).locator("#said");
    await openShared(page);
    await expectRefused(page);
    await page.reload();
    await expectRefused(page);
    await chooseFromMenu(page, /^Project:/, "Duplicate this project");
    await expectRefused(page);
    await button(tab(page), TRUST).click();
    await expect(said).toHaveText("shipped A-1001");
    await expect(button(tab(page), TRUST)).toHaveCount(0);
    await page.reload();
    await showView(page);
    await expect(said).toHaveText("shipped A-1001");
    await page.getByRole("button", { name: /^Project:/ }).click();
    await page.getByRole("menuitemradio").last().click();
    await expect(tab(page).locator("iframe")).toHaveCount(0);
    await expectRefused(page);
  },
);

withNoAllowlist(
  "own HTML needs trust only once it has come from a folder or a zip",
  async ({ page }) => {
    await openTry(page);
    await select(page, "orders_lookup");
    await field(page, "Kind of view").selectOption("Own HTML");
    await showView(page);
    await expect(viewIn(page).locator("#result")).toContainText("shipped");

    const zip = await downloadZip(page);
    await using folder = await unpacked(zip);
    appendFileSync(join(folder.dir, "src/handlers/tools/orders_lookup.view.html"), "<p>Edited</p>");
    await chooseFromMenu(page, /^Project:/, "Update existing project…");
    await field(page, "Project folder").setInputFiles(folder.dir);
    await button(page, "Download the update").click();
    await expectRefused(page);
    await button(tab(page), TRUST).click();
    await expect(viewIn(page).getByText("Edited")).toBeVisible();

    await field(page, "Project file").setInputFiles(zip);
    await expect(page.getByText(/^Opened .*\.zip/)).toBeVisible();
    await expectRefused(page);
  },
);

test("own HTML from a share link runs only on a click, and writes only on another", async ({
  page,
}) => {
  await openShared(page);
  await showView(page);
  const view = viewIn(page);
  await expect(view.locator("#said")).toHaveText("shipped A-1001");
  await button(view, "Refund").click();
  await expect(tab(page)).toContainText("The view wants to call orders_refund");
  await button(tab(page), "Decline").click();
  await expect(view.locator("#said")).toContainText("declined");
  // A second refund would fail, so the first was not made.
  await button(view, "Refund").click();
  await button(tab(page), "Allow").click();
  await expect(view.locator("#said")).toHaveText('{"amount":49}');
  await button(tab(page), "Stop the view").click();
  await expect(tab(page).locator("iframe")).toHaveCount(0);
});
