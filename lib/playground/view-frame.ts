// The frame around a view, and whether this browser can keep own HTML in it from the network.
import { PROXY } from "./view-proxy.ts";

/** The service worker answers for this folder alone, which holds no file. */
const SCOPE = "workers/view-proxy/";

async function obeysAllowlist(): Promise<boolean> {
  const registration = await navigator.serviceWorker.register("workers/view-proxy.worker.js", {
    scope: SCOPE,
  });
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active)
    await new Promise((changed) => starting?.addEventListener("statechange", changed));

  const frame = document.createElement("iframe");
  frame.hidden = true;
  frame.src = `${SCOPE}check`;
  const answered = new AbortController();
  return new Promise<boolean>((answer) => {
    addEventListener(
      "message",
      ({ source, data }) => source === frame.contentWindow && answer(data === true),
      answered,
    );
    // If the worker is passed over, the frame loads the host's "not found", which says nothing.
    frame.addEventListener("load", () => setTimeout(answer, 2000, false));
    document.body.append(frame);
  }).finally(() => {
    answered.abort();
    frame.remove();
  });
}

/** An empty frame. `load` starts it, once something listens to its window, and says whether it could. */
export function viewFrame(
  container: Element,
  own?: { isUntrusted?: boolean },
): { frame: HTMLIFrameElement; load: () => Promise<boolean> } {
  const frame = document.createElement("iframe");
  frame.allow = "clipboard-write *";
  frame.title = "The tool's view";
  frame.style.cssText = "display: block; width: 100%; height: 120px; border: 0";
  container.append(frame);

  async function load(): Promise<boolean> {
    if (own && (await obeysAllowlist().catch(() => false))) {
      // A service worker is not asked for a frame that has the attribute, so its header sandboxes this one.
      frame.src = `${SCOPE}frame`;
      return true;
    }
    if (own?.isUntrusted) return false;
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = PROXY;
    return true;
  }
  return { frame, load };
}
