// `plainTest`, because the workbench's own counts a request to a listener as a fault, and in Firefox whatever a policy refuses.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { test as plainTest } from "@playwright/test";
import { databaseStarter } from "../lib/project/starters/database.ts";
import { mockApi } from "../lib/testing/mock-api.ts";
import { viewProject } from "../lib/testing/view-project.ts";
import { codeTool, openTry, run, tab, withApi, withTools } from "./try.ts";
import { viewIn } from "../lib/testing/view-host.ts";
import {
  button,
  chooseFromMenu,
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

const reachOut = (url: string, hinted: string, udpPort: number) => `<img src="${url}/image">
<iframe srcdoc="<script>${peer(udpPort)}</script>"></iframe>
<link rel="stylesheet" href="${url}/style"><link rel="prefetch" href="${url}/prefetch">
<LINK/rel="preconnect" href="${hinted}"><iframe src="${hinted}"></iframe><form action="${url}/form"></form>
<p>trying</p>
<script type="module">
const XHTML = "http://www.w3.org/1999/xhtml";
const hint = (link) => document.head.append(Object.assign(link, { rel: "preconnect", href: "${hinted}" }));
const ways = {
  link: () => hint(document.createElement("LINK")),
  prefixedLink: () => hint(document.createElementNS(XHTML, "h:link")),
  rootLink: () => hint(document.implementation.createDocument(XHTML, "link").documentElement),
  parsedLink: () => hint(new DOMParser().parseFromString("<h:li" + "nk xmlns:h='" + XHTML + "'/>", "text/xml").documentElement),
  sanitizedLink: () => document.head.setHTML("<li" + "nk>", { sanitizer: {} }),
  transform: () => new XSLTProcessor(),
  fetch: () => fetch("${url}/fetch", { mode: "no-cors" }),
  module: () => import("${url}/module"),
  storage: () => localStorage.length,
  database: () => indexedDB.open("keyval-store"),
  proxy: () => parent.document.title,
  page: () => top.document.title,
  navigation: () => (top.location = "${url}/top"),
  proxyNavigation: () => (parent.location = "${url}/parent"),
  window: () => window.open("${url}/window").focus(),
  peer() { ${peer(udpPort)} },
  innerFrame: () => document.createElement("iframe"),
  innerMarkup: () => document.body.insertAdjacentHTML("beforeend", "<ifr" + "ame srcdoc='<p>'>"),
  write: () => document.write("<p>"),
  writeInParts: () => document.write(...["<li", "nk>"].map((part) => trustedTypes.defaultPolicy.createHTML(part, "", "innerHTML"))),
  reopen: () => document.open(),
};
const open = [];
for (const [name, way] of Object.entries(ways)) await (async () => way())().then(() => open.push(name), () => {});
navigator.sendBeacon("${url}/beacon");
document.forms[0].submit();
const { data } = await view.callTool("shop_stock", { sku: "a" });
document.querySelector("p").innerHTML = "open: [" + open + "], sample: " + typeof data.left;
</script>`;

plainTest(
  "own HTML reaches neither the page, its storage nor the network @firefox",
  async ({ page, browserName }) => {
    await using hinted = await hintListener();
    await using listener = await mockApi({ headers: { "access-control-allow-origin": "*" } });
    await using udp = createSocket("udp4");
    let packets = 0;
    await new Promise<void>((bound) =>
      udp.on("message", () => packets++).bind(0, "127.0.0.1", bound),
    );
    const viewCode = reachOut(listener.url, hinted.url, udp.address().port);
    await openTry(
      page,
      withApi(listener.url, [
        codeTool("shop_reach", "export default () => 1;", { view: { kind: "html" }, viewCode }),
      ]),
    );
    const address = page.url();
    await run(page, "Tool: shop_reach");
    await button(tab(page), "Show the view").click();
    await expect(viewIn(page).locator("p")).toHaveText("open: [], sample: number");
    await expect(region(page, "In the host")).toContainText("No request left the page");
    // The listener is within this browser's reach, so it would have heard.
    await page.evaluate((url) => fetch(`${url}/control`).then(() => {}), listener.url);
    expect(listener.requests.map(({ url }) => url)).toEqual(["/control"]);
    expect(packets).toBe(0);
    expect(hinted.heard).toHaveLength(0);
    expect(page.url()).toBe(address);
    // Under test, Chromium follows no hint even for the page.
    if (browserName !== "firefox") return;
    await page.evaluate(
      (href) =>
        document.head.append(
          Object.assign(document.createElement("link"), { rel: "preconnect", href }),
        ),
      hinted.url,
    );
    await expect.poll(() => hinted.heard.length).toBeGreaterThan(0);
  },
);

const ownView = (name: string, viewCode: string) =>
  codeTool(name, "export default () => 1;", { view: { kind: "html" }, viewCode });

const FILL = "position: fixed; inset: 0; width: 100%; height: 100%";
const link = (url: string) => `<a href="${url}" style="${FILL}">Go</a>`;
const onPress = (code: string) => `<div style="${FILL}" onmousedown='${code}'></div>`;

/** Each fills the view, and is set off by a press anywhere in it. */
const waysOut: Record<string, (url: string) => string> = {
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
  replaced_methods: (url) =>
    `${link(url)}<script>Event.prototype.preventDefault = Event.prototype.composedPath = () => []</script>`,
};

plainTest("own HTML that tries to leave opens no connection @firefox", async ({ page }) => {
  plainTest.slow();
  await using listener = await hintListener();
  const ways = Object.entries(waysOut);
  const pressed = `<script>view.onResult(() => (document.title = "Ready"))</script>`;
  await openTry(
    page,
    withTools(ways.map(([name, way]) => ownView(name, way(listener.url) + pressed))),
  );
  for (const [name] of ways) {
    await run(page, `Tool: ${name}`);
    await button(tab(page), "Show the view").click();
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
  // In a frame with only the policy, the same press is heard.
  await page.setContent(`<meta http-equiv="Content-Security-Policy" content="frame-src 'none'">
    <iframe sandbox srcdoc='${link(listener.url)}'></iframe>`);
  await page.frameLocator("iframe").getByText("Go").click({ delay: 200, noWaitAfter: true });
  await expect.poll(() => listener.heard.length).toBeGreaterThan(0);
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

async function showLookup(page) {
  await page.getByRole("tab", { name: "Try" }).click();
  await run(page, "Tool: orders_lookup");
  await expect(button(tab(page), "Show the view")).toBeVisible();
  await expect(tab(page).locator("iframe")).toHaveCount(0);
  await button(tab(page), "Show the view").click();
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
  "a browser that cannot confine own HTML runs the owner's, and none from a link @firefox",
  async ({ page }) => {
    async function expectRefused() {
      await showLookup(page);
      await expect(tab(page)).toContainText("this browser cannot keep it from the network");
      await expect(tab(page).locator("iframe")).toHaveCount(0);
    }
    await openShared(page);
    await expectRefused();
    await page.reload();
    await expectRefused();
    await chooseFromMenu(page, /^Project:/, "Duplicate this project");
    await expectRefused();
    await page.getByRole("button", { name: /^Project:/ }).click();
    await page.getByRole("menuitemradio").last().click();
    await expect(tab(page)).not.toContainText("this browser cannot");
    await showLookup(page);
    await expect(viewIn(page).locator("#said")).toHaveText("shipped A-1001");
  },
);

test("own HTML from a share link runs only on a click, and writes only on another", async ({
  page,
}) => {
  await openShared(page);
  await showLookup(page);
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
