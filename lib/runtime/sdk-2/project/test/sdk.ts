export { Client } from "@modelcontextprotocol/client";
export { InMemoryTransport } from "@modelcontextprotocol/server";
