// A service worker, because a static host sends no headers of ours. No policy covers a link's hints,
// WebRTC, or the connection that opens before a navigation is refused. Only this header stops those.
import { PROXY } from "./view-proxy.ts";

const headers = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "sandbox allow-scripts",
  "Connection-Allowlist": "(); report-to=nobody",
};

/** A browser that obeys the header reports at once that it bars WebRTC, and nothing is sent to find out. */
function check(): void {
  try {
    const observer = new ReportingObserver(() => {}, { types: ["connection-allowlist"] });
    observer.observe();
    new RTCPeerConnection().close();
    parent.postMessage(observer.takeRecords().length > 0, "*");
  } catch {
    parent.postMessage(false, "*");
  }
}

addEventListener("fetch", (given) => {
  const event = given as Event & { request: Request; respondWith(response: Response): void };
  const isCheck = event.request.url.endsWith("/check");
  const html = isCheck ? `<script>(${check.toString()})()</script>` : PROXY;
  event.respondWith(new Response(html, { headers }));
});
