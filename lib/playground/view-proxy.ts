// Own HTML may be a stranger's code. It runs in a frame inside another, each with an origin of its
// own, so it has no storage and no way to the page. The outer frame's policy, which the inner one
// inherits, lets nothing load. It also keeps the view from leaving for an address, which no policy
// of the view's own could.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; " +
  "font-src data:; media-src data:; form-action 'none'; base-uri 'none'";

/** Runs in the outer frame, as the proxy that MCP Apps asks of a host on the web. */
function relay(): void {
  const view = document.querySelector("iframe") as HTMLIFrameElement;
  addEventListener("message", ({ source, data }) => {
    if (source === view.contentWindow) parent.postMessage(data, "*");
    else if (source !== parent) return;
    else if (data.method === "ui/notifications/sandbox-resource-ready")
      view.srcdoc = data.params.html;
    else view.contentWindow?.postMessage(data, "*");
  });
  parent.postMessage(
    { jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} },
    "*",
  );
}

export const PROXY = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>:root { color-scheme: light dark } iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0 }</style>
<iframe title="View" sandbox="allow-scripts" allow="clipboard-write *"></iframe>
<script>(${relay.toString()})()</script>`;
