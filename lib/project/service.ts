import { snakeCase } from "change-case";

/** The prefix of a server's tool names: "orders" for "orders-mcp-server". */
export function servicePrefix(serverName: string): string {
  const unscoped = serverName.slice(serverName.lastIndexOf("/") + 1);
  const service = snakeCase(unscoped).replace(/(^|_)mcp(_server)?$/, "");
  return service.replace(/[^a-z0-9]+/g, "_").replace(/^[^a-z]+|_$/g, "");
}
