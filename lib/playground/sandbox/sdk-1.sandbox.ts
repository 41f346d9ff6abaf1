import * as completable from "@modelcontextprotocol/sdk/server/completable.js";
import * as mcp from "@modelcontextprotocol/sdk/server/mcp.js";
import * as uriTemplate from "@modelcontextprotocol/sdk/shared/uriTemplate.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/cfworker";
import { startSandbox } from "./start.ts";

startSandbox(
  {
    "@modelcontextprotocol/sdk/server/completable.js": completable,
    "@modelcontextprotocol/sdk/server/mcp.js": mcp,
    "@modelcontextprotocol/sdk/shared/uriTemplate.js": uriTemplate,
    "@modelcontextprotocol/sdk/types.js": types,
    // Ajv needs eval. The server uses it only for the answer to a confirmation.
    "@modelcontextprotocol/sdk/validation/ajv": {
      AjvJsonSchemaValidator: CfWorkerJsonSchemaValidator,
    },
  },
  (build, transport) => build().connect(transport),
);
