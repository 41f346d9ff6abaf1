import { serving } from "../../core/environment.ts";
import { sendWithFetch } from "./send-fetch.ts";
import type { Send } from "./wire.ts";

let onNode: Promise<Send> | undefined;

/** A Worker has only fetch, and a test or a web server that loads this one may have replaced it. */
export function chooseSender(): Send | Promise<Send> {
  return serving.mayBypassFetch ? (onNode ??= chooseOnNode()) : sendWithFetch;
}

async function chooseOnNode(): Promise<Send> {
  const { hasSubscribers } = await import("node:diagnostics_channel");
  const { useProxy } = await import("./proxy.ts");
  // Tracers listen there for each fetch.
  if (useProxy() || hasSubscribers("undici:request:create")) return sendWithFetch;
  return (await import("./send-node.ts")).sendWithNode;
}
