import type { Schema } from "../schema/types.ts";

export const editableTypes = [
  "string",
  "number",
  "integer",
  "boolean",
  "enum",
  "array",
  "object",
] as const;
export type EditableType = (typeof editableTypes)[number];

function blank(type: EditableType): Schema {
  if (type === "enum") return { type, values: [] };
  if (type === "array") return { type, items: { type: "string" } };
  if (type === "object") return { type, fields: [] };
  return { type };
}

/** Changes a node's type and keeps what still applies. */
export function withType(schema: Schema, type: EditableType): Schema {
  if (schema.type === type) return schema;
  const wasNumeric = schema.type === "number" || schema.type === "integer";
  if (wasNumeric && (type === "number" || type === "integer")) return { ...schema, type };
  const { description, nullable } = schema;
  return { ...blank(type), ...(description && { description }), ...(nullable && { nullable }) };
}
