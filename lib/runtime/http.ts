import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { ServerDefinition } from "./dispatch.ts";
import { createEndpoint } from "./endpoint.ts";
import { readEnv } from "./environment.ts";
import { exitWith } from "./process.ts";
import { toNodeListener } from "./sdk-2/sdk-http.ts";

export function serveOverHttp(definition: ServerDefinition): void {
  const host = readEnv("HOST") ?? "127.0.0.1";
  const port = Number(readEnv("PORT") ?? 3000);
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    exitWith("PORT must be a number from 0 to 65535.");

  const hostInUrl = isIPv6(host) ? `[${host}]` : host;
  const listener = toNodeListener(createEndpoint(definition, hostInUrl));
  const server = createServer((request, response) => void listener(request, response));
  server.on("error", (error) =>
    exitWith(`Cannot listen. Choose another HOST or PORT. ${error.message}`),
  );
  server.listen(port, host, () => {
    const { port: actualPort } = server.address() as AddressInfo;
    console.error(`${definition.info.name} is listening on http://${hostInUrl}:${actualPort}/mcp`);
  });
}
