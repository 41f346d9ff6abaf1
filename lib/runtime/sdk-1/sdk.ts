import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type {
  Implementation,
  ServerNotification,
  ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { jsonSchemaValidator as Validator } from "@modelcontextprotocol/sdk/validation";
import type { Call } from "../call.ts";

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
  return new McpServer(info, { instructions, capabilities: { logging: {} }, jsonSchemaValidator });
}

export function callOf({ signal, _meta, sendNotification }: SdkContext): Call {
  return {
    signal,
    progressToken: _meta?.progressToken,
    notify: sendNotification,
    log: (level, data) =>
      sendNotification({ method: "notifications/message", params: { level, data } }),
  };
}
