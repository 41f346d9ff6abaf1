import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { protocolStreams } from "../core/process.ts";

/** Serves whichever protocol revision the client opens with, and takes a message of any size. */
export function serveOverStdio(createServer: Parameters<typeof serveStdio>[0]): void {
  const transport = new StdioServerTransport(...protocolStreams(), { maxBufferSize: Infinity });
  serveStdio(createServer, { transport, onerror: console.error });
}
