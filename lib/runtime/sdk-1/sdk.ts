import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  type Implementation,
  LoggingLevelSchema,
  type ServerNotification,
  type ServerRequest,
  SetLevelRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { jsonSchemaValidator as Validator } from "@modelcontextprotocol/sdk/validation";
import type { Call } from "../call.ts";
import type { Caller } from "../context.ts";

export type { McpServer, RegisteredTool } from "@modelcontextprotocol/sdk/server/mcp.js";
export { UriTemplate } from "@modelcontextprotocol/sdk/shared/uriTemplate.js";
export type { Tool } from "@modelcontextprotocol/sdk/types.js";

export type SdkContext = RequestHandlerExtra<ServerRequest, ServerNotification>;

// Left to itself, each server builds a validator, which takes longer than answering a call.
let ajv: Validator | undefined;
const jsonSchemaValidator: Validator = {
  getValidator: (schema) => (ajv ??= new AjvJsonSchemaValidator()).getValidator(schema),
};

export function createMcpServer(info: Implementation, instructions?: string): McpServer {
  const server = new McpServer(info, {
    instructions,
    capabilities: { logging: {} },
    jsonSchemaValidator,
  });
  obeyLogLevel(server);
  return server;
}

/** The SDK applies the client's level only to logs that belong to no request. */
function obeyLogLevel({ server }: McpServer): void {
  const levels: unknown[] = LoggingLevelSchema.options;
  let unwanted: unknown[] = [];
  server.setRequestHandler(SetLevelRequestSchema, ({ params }) => {
    unwanted = levels.slice(0, levels.indexOf(params.level));
    return {};
  });
  const send = server.notification.bind(server);
  server.notification = async (notification, options) => {
    const { level } = (notification.params ?? {}) as { level?: string };
    if (!unwanted.includes(level)) await send(notification, options);
  };
}

export function callOf(sdkContext: SdkContext): Call {
  const { signal, _meta, sendNotification, requestInfo, authInfo } = sdkContext;
  return {
    signal,
    progressToken: _meta?.progressToken,
    notify: sendNotification,
    log: (level, data) =>
      sendNotification({ method: "notifications/message", params: { level, data } }),
    http: requestInfo && {
      header: (name) => requestInfo.headers[name.toLowerCase()]?.toString(),
      caller: authInfo?.extra?.caller as Caller | undefined,
    },
  };
}
