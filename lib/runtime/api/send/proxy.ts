import http from "node:http";
import { readEnv } from "../../core/environment.ts";

const VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** Whether the environment names a proxy. Before Node 24.14, fetch needs more to use it: see README.md. */
export function useProxy(): boolean {
  const given = VARIABLES.filter(readEnv);
  if (given.length === 0) return false;
  try {
    (http as { setGlobalProxyFromEnv?(): void }).setGlobalProxyFromEnv?.();
  } catch {
    // Node's own message shows the address, which may hold a password.
    throw new Error(`${given.join(" and ")} must be an address such as http://proxy:8080.`);
  }
  return true;
}
