// Hosts a view through the official bridge of MCP Apps.
import type { CallToolResult } from "@modelcontextprotocol/client";
import {
  AppBridge,
  type McpUiHostContext,
  PostMessageTransport,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { viewFrame } from "./view-frame.ts";

export type Shown = {
  html: string;
  context: McpUiHostContext;
  input: Record<string, unknown>;
  /** Until it comes, the view is loading. */
  result: Promise<CallToolResult>;
  callTool(name: string, input: Record<string, unknown>): Promise<CallToolResult>;
  /** For own HTML, whose frame is removed if it is untrusted and cannot be confined, or stops answering. */
  own?: { isUntrusted?: boolean; onUnconfined(): void; onStuck(): void };
};

export type HostedView = { setContext(change: McpUiHostContext): void; remove(): void };

const MAX_HEIGHT = 560;
const TICK_MS = 250;
/** Counts ticks rather than time, so that a sleeping laptop or a busy page stops nothing. */
const MOST_SILENT_TICKS = 20;

export function hostView(container: Element, shown: Shown): HostedView {
  const { frame, load } = viewFrame(container, shown.own);
  let hostContext: McpUiHostContext = {
    displayMode: "inline",
    platform: "web",
    containerDimensions: { maxHeight: MAX_HEIGHT },
    ...shown.context,
  };
  const bridge = new AppBridge(
    null,
    { name: "mcp-server-generator", version: "1.0.0" },
    { serverTools: {} },
    { hostContext },
  );
  let isReady = false;
  // Each of these fails only when the view has been removed meanwhile.
  const send = (sending: Promise<unknown>): void => void sending.catch(() => {});

  let silentTicks = 0;
  let watching: ReturnType<typeof setInterval> | undefined;
  function tick(): void {
    if (++silentTicks > MOST_SILENT_TICKS) return remove();
    send(bridge.request({ method: "ping" }).then(() => (silentTicks = 0)));
  }

  function remove(): void {
    clearInterval(watching);
    frame.remove();
    send(bridge.close());
    if (silentTicks > 2) shown.own?.onStuck();
    [isReady, silentTicks] = [false, 0];
  }

  bridge.oncalltool = ({ name, arguments: input = {} }) => shown.callTool(name, input);
  bridge.addEventListener("sandboxready", () => {
    // A view can say this too, and must not start the watch twice.
    if (shown.own) watching ??= setInterval(tick, TICK_MS);
    send(bridge.sendSandboxResourceReady({ html: shown.html }));
  });
  bridge.addEventListener("sizechange", ({ height }) => {
    if (height !== undefined) frame.style.height = `${Math.min(height, MAX_HEIGHT)}px`;
  });
  bridge.addEventListener("initialized", () => {
    isReady = true;
    bridge.setHostContext(hostContext);
    send(bridge.sendToolInput({ arguments: shown.input }));
    send(shown.result.then((result) => bridge.sendToolResult(result)));
  });
  const window = frame.contentWindow as Window;
  async function start(): Promise<void> {
    await bridge.connect(new PostMessageTransport(window, window));
    if (await load()) return;
    remove();
    shown.own?.onUnconfined();
  }
  send(start());

  return {
    setContext(change) {
      hostContext = { ...hostContext, ...change };
      if (isReady) bridge.setHostContext(hostContext);
    },
    remove,
  };
}
