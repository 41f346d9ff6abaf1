import type { HttpRequest, Parameter, Project, Setting, Tool } from "../../project/types.ts";
import type { Field, Schema } from "../../schema/types.ts";

const text: Schema = { type: "string" };

const setting = (name: string, secret = false): Setting => ({
  id: name,
  name,
  description: "",
  required: false,
  secret,
});
const field = (name: string, schema: Schema, optional = true): Field => ({
  id: name,
  name,
  optional,
  schema,
});

export function httpTool(
  name: string,
  fields: Field[],
  request: Partial<Omit<HttpRequest, "parameters">>,
  parameters: Omit<Parameter, "id">[] = [],
): Tool {
  const { method = "GET", path = "/" } = request;
  return {
    id: name,
    name,
    title: "",
    description: `Sends ${method} ${path} to the shop, and returns what it answers.`,
    annotations: {
      readOnly: method === "GET",
      destructive: false,
      idempotent: method !== "POST",
      openWorld: true,
    },
    input: { type: "object", fields },
    behaviour: "http",
    request: {
      apiId: "shop",
      ...request,
      method,
      path,
      parameters: parameters.map((each, index) => ({ id: `p${index}`, ...each })),
    },
  };
}

/** Uses each part of the request format once. It has no base URL until SHOP_URL is set. */
export const apiProject: Project = {
  formatVersion: 1,
  server: {
    name: "shop-mcp-server",
    version: "1.0.0",
    description: "A shop.",
    instructions: "",
    target: "sdk-2",
    transport: "both",
  },
  settings: [
    setting("SHOP_URL"),
    setting("SHOP_KEY", true),
    setting("SHOP_TOKEN_URL"),
    setting("SHOP_ID"),
    setting("SHOP_SECRET", true),
  ],
  apis: [
    {
      id: "shop",
      name: "Shop API",
      baseUrlSetting: "SHOP_URL",
      credentials: [
        {
          id: "key",
          name: "site-key",
          type: "apiKey",
          in: "header",
          key: "X-Key",
          valueSetting: "SHOP_KEY",
          callers: "shared",
        },
        {
          id: "oauth",
          name: "oauth",
          type: "clientCredentials",
          tokenUrlSetting: "SHOP_TOKEN_URL",
          clientIdSetting: "SHOP_ID",
          clientSecretSetting: "SHOP_SECRET",
          scopes: ["write"],
        },
      ],
      security: [["key"]],
    },
  ],
  tools: [
    httpTool(
      "shop_update_item",
      [
        field("id", text, false),
        field("tags", { type: "array", items: text }),
        field("trace", text),
        field("owner", text),
        field("note", { ...text, nullable: true }),
        field("constructor", text),
      ],
      {
        method: "PUT",
        path: "/items/{id}",
        bodyType: "application/merge-patch+json",
        bodyOptional: true,
        accept: "application/json",
        keep: ["id", "name"],
      },
      [
        { in: "path", name: "id", input: "id" },
        { in: "query", name: "tags", input: "tags", explode: false },
        { in: "query", name: "v", value: 1 },
        { in: "query", name: "v", value: 2 },
        { in: "header", name: "X-Trace", input: "trace" },
        { in: "body", name: "owner id", input: "owner", bigIntegers: [[]] },
        { in: "body", name: "note", input: "note" },
        { in: "body", name: "__proto__", input: "constructor" },
      ],
    ),
    httpTool(
      "shop_upload",
      [field("scan", { type: "string", format: "base64" }, false), field("name", text)],
      { method: "POST", path: "/scans", bodyType: "multipart/form-data", security: [["oauth"]] },
      [
        {
          in: "body",
          name: "scan",
          input: "scan",
          binary: true,
          contentType: "image/png, image/*",
          fileNameInput: "name",
        },
      ],
    ),
    {
      ...httpTool("shop_stock", [], { path: "/stock", security: [] }),
      output: {
        type: "object",
        fields: [
          field("count", { type: "integer", description: "In stock." }, false),
          field("owner", { type: "object", fields: [field("name", text, false)] }, false),
        ],
      },
    },
  ],
  resources: [
    {
      id: "item",
      name: "item",
      title: "",
      description: "One item.",
      uri: "shop://items/{id}",
      mimeType: "",
      browsable: false,
      behaviour: "http",
      request: {
        apiId: "shop",
        method: "GET",
        path: "/items/{id}",
        parameters: [{ id: "p0", in: "path", name: "id", input: "id" }],
      },
    },
  ],
  prompts: [],
  schemas: [],
  modules: [],
  dependencies: [],
};
