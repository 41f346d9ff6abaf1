import http from "node:http";
import { readEnv } from "../core/environment.ts";

const VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** Makes fetch use the proxy that the environment names, if it names one. README.md covers older Nodes. */
export function useProxy(): boolean {
  if (!VARIABLES.some(readEnv)) return false;
  (http as { setGlobalProxyFromEnv?(): void }).setGlobalProxyFromEnv?.();
  return true;
}
