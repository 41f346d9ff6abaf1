import * as z from "zod";
import { id, objectSchemaFormat, schemaFormat } from "../schema/format.ts";
import { FORMAT_VERSION, targets, transports } from "./choices.ts";
import { apiFormat, requestFormat } from "./http-format.ts";

/** Saved as a list of lines when it has several, so that a diff shows the line that changed. */
const lines = z.codec(z.union([z.string(), z.array(z.string())]), z.string(), {
  decode: (saved) => (typeof saved === "string" ? saved : saved.join("\n")),
  encode: (text) => (text.includes("\n") ? text.split("\n") : text),
});

const code = lines.optional().describe("The whole handler module. Left out while it is unwritten.");

const described = {
  id,
  name: z.string(),
  title: z.string().default(""),
  description: lines.default(""),
};

// Each behaviour keeps its own field, so that switching between them loses nothing.
const behaviours = {
  behaviour: z.enum(["code", "fixed", "http"]),
  code,
  request: requestFormat.optional(),
};

export const toolFormat = z.strictObject({
  ...described,
  annotations: z.strictObject({
    readOnly: z.boolean(),
    destructive: z.boolean(),
    idempotent: z.boolean(),
    openWorld: z.boolean(),
  }),
  input: objectSchemaFormat,
  output: objectSchemaFormat.optional(),
  ...behaviours,
  reply: lines.optional().describe("The fixed reply: JSON when there is an output schema."),
});

export const resourceFormat = z.strictObject({
  ...described,
  uri: z.string(),
  mimeType: z.string().default(""),
  ...behaviours,
  text: lines.optional().describe("The fixed text. In a template, {{name}} stands for a variable."),
  browsable: z.boolean().default(false).describe("Whether a template lists its resources."),
  listCode: code,
});

export const promptFormat = z.strictObject({
  ...described,
  arguments: z.array(
    z.strictObject({
      id,
      name: z.string(),
      description: z.string().default(""),
      required: z.boolean(),
    }),
  ),
  behaviour: z.enum(["messages", "code"]),
  messages: z.array(z.strictObject({ id, role: z.enum(["user", "assistant"]), text: lines })),
  code,
});

export const settingFormat = z.strictObject({
  id,
  name: z.string().describe("The environment variable."),
  description: z.string().default(""),
  required: z.boolean(),
  secret: z.boolean(),
  default: z
    .string()
    .optional()
    .describe("A secret has none: a project never holds a secret's value."),
});

export const projectFormat = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.literal(FORMAT_VERSION),
  server: z.strictObject({
    name: z.string(),
    version: z.string(),
    description: lines.default(""),
    instructions: lines.default(""),
    target: z.enum(targets),
    transport: z.enum(transports),
    searchMode: z
      .boolean()
      .optional()
      .describe("List a few tools that search, describe and call the rest, instead of them all."),
  }),
  settings: z.array(settingFormat).default([]),
  apis: z.array(apiFormat).default([]),
  tools: z.array(toolFormat).default([]),
  resources: z.array(resourceFormat).default([]),
  prompts: z.array(promptFormat).default([]),
  schemas: z.array(z.strictObject({ id, name: z.string(), schema: schemaFormat })).default([]),
  modules: z.array(z.strictObject({ id, name: z.string(), code: lines })).default([]),
  dependencies: z.array(z.strictObject({ id, name: z.string(), version: z.string() })).default([]),
});
