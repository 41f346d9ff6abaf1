import { type Implementation, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import type { Call } from "../call.ts";
import type { Caller } from "../context.ts";

export {
  type McpServer,
  type RegisteredTool,
  type Tool,
  UriTemplate,
} from "@modelcontextprotocol/server";

export type SdkContext = ServerContext;

export function createMcpServer(info: Implementation, instructions?: string): McpServer {
  return new McpServer(info, { instructions, capabilities: { logging: {} } });
}

export function callOf({ mcpReq, http }: SdkContext): Call {
  return {
    signal: mcpReq.signal,
    progressToken: mcpReq._meta?.progressToken,
    notify: (notification) => mcpReq.notify(notification),
    log: (level, data) => mcpReq.log(level, data),
    http: http && {
      header: (name) => http.req?.headers.get(name) ?? undefined,
      caller: http.authInfo?.extra?.caller as Caller | undefined,
    },
  };
}
