// The least that a server on SDK 2 can be. This file is copied to a folder where it is bundled.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";

function createServer() {
  const server = new McpServer({ name: "smallest", version: "1.0.0" });
  server.registerTool("nothing", {}, () => ({ content: [] }));
  return server;
}

serveStdio(createServer, { transport: new StdioServerTransport(process.stdin, process.stdout) });
