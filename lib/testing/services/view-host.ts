import type { Client } from "@modelcontextprotocol/client";
import { getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { FrameLocator, Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { once } from "../../memo.ts";
import type { HostedView, hostView, Shown } from "../../playground/view-host.ts";

type HostPage = {
  bridge: { hostView: typeof hostView };
  callTool: Shown["callTool"];
  shown?: HostedView;
  release?: (value?: unknown) => void;
};

/** With `isHeld`, the result comes only when the page calls `release`. */
type Show = (
  name: string,
  input?: Shown["input"],
  context?: object,
  isHeld?: boolean,
) => Promise<FrameLocator>;

const bundle = once(
  () =>
    buildSync({
      entryPoints: ["lib/playground/view-host.ts"],
      bundle: true,
      globalName: "bridge",
      write: false,
    }).outputFiles[0]?.text,
);

export const viewIn = (page: Page): FrameLocator =>
  page.locator(`iframe[title="The tool's view"]`).last().contentFrame().frameLocator("iframe");

/** Makes a page a host: it reads a tool's view from the server, and shows it through the official bridge. */
export async function asHost(page: Page, client: Client): Promise<Show> {
  await page.setContent(`<html lang="en"><title>Host</title><body style="margin: 0"><div></div>`);
  await page.addScriptTag({ content: bundle() });
  await page.exposeFunction("callTool", (name: string, input: Shown["input"]) =>
    client.callTool({ name, arguments: input }),
  );
  const { tools } = await client.listTools();

  return async (name, input = {}, context = {}, isHeld = false) => {
    const uri = getToolUiResourceUri(tools.find((tool) => tool.name === name) ?? {}) ?? "";
    const [{ text: html }] = (await client.readResource({ uri })).contents as [
      { uri: string; text: string },
    ];
    await page.evaluate(
      ({ name, isHeld, ...shown }) => {
        const host = window as unknown as HostPage;
        const wait = new Promise((resolve) => (isHeld ? (host.release = resolve) : resolve(0)));
        host.shown?.remove();
        host.shown = host.bridge.hostView(document.querySelector("div") as Element, {
          ...shown,
          result: wait.then(() => host.callTool(name, shown.input)),
          callTool: host.callTool,
        });
      },
      {
        name,
        html,
        input,
        isHeld,
        context: { theme: "light" as const, locale: "en-US", timeZone: "UTC", ...context },
      },
    );
    return viewIn(page);
  };
}
