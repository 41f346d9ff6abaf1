import * as z from "zod";
import { id, json } from "../schema/format.ts";
import { parameterPlaces, parameterStyles } from "./choices.ts";

const settingId = z.string().describe("The id of a setting.");
const credentialBase = { id, name: z.string() };

export const credentialFormat = z.discriminatedUnion("type", [
  z.strictObject({
    ...credentialBase,
    type: z.literal("apiKey"),
    in: z.enum(["header", "query", "cookie"]),
    key: z.string().describe("The name of the header, query parameter or cookie."),
    valueSetting: settingId,
  }),
  z.strictObject({ ...credentialBase, type: z.literal("bearer"), tokenSetting: settingId }),
  z.strictObject({
    ...credentialBase,
    type: z.literal("basic"),
    usernameSetting: settingId,
    passwordSetting: settingId,
  }),
  z.strictObject({
    ...credentialBase,
    type: z.literal("clientCredentials"),
    tokenUrlSetting: settingId,
    clientIdSetting: settingId,
    clientSecretSetting: settingId,
    scopes: z.array(z.string()),
  }),
]);

const security = z
  .array(z.array(z.string()))
  .describe("Alternatives, each the ids of credentials that are sent together. Empty for none.");

export const apiFormat = z.strictObject({
  id,
  name: z.string(),
  baseUrlSetting: settingId,
  credentials: z.array(credentialFormat),
  security,
});

export const parameterFormat = z.strictObject({
  id,
  in: z.enum(parameterPlaces),
  name: z.string().describe("The name on the wire. In the body, an empty name is the whole body."),
  input: z
    .string()
    .optional()
    .describe("The id of a tool's input field, or the name of a resource's variable."),
  value: json.optional().describe("What is sent when the parameter has no input."),
  style: z.enum(parameterStyles).optional().describe("Left out, OpenAPI's default for the place."),
  explode: z.boolean().optional().describe("Left out, OpenAPI's default for the style."),
  allowReserved: z.boolean().optional(),
  contentType: z.string().optional().describe("The media type of this one value or part."),
  binary: z.boolean().optional().describe("The input is base64, and its bytes are sent."),
});

export const requestFormat = z.strictObject({
  apiId: z.string(),
  method: z.string(),
  path: z.string().describe("Follows the base URL. {name} stands for a path parameter."),
  baseUrlSetting: settingId.optional().describe("For an operation with a server of its own."),
  parameters: z.array(parameterFormat),
  bodyType: z.string().optional().describe("The body's media type. Left out, there is no body."),
  security: security.optional().describe("Replaces the API's own requirement."),
  keep: z.array(z.string()).optional().describe("Dotted paths of the reply's fields to keep."),
});
