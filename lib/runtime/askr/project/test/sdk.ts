export { Client, InMemoryTransport } from "@modelcontextprotocol/client";
