import type { ToolResult } from "./results.ts";
import type { Tool } from "./sdk-2/sdk.ts";

export type ToolCall = { name: string; arguments?: unknown };

/** Stands before the tools, as search mode does: it lists others, and answers or passes on a call. */
export type Front = {
  list(tools: Tool[]): Tool[];
  route(call: ToolCall, tools: Tool[]): { result: ToolResult } | { call: ToolCall };
};

export type McpRequest = { method: string; params?: Partial<ToolCall> & Record<string, unknown> };
export type Result = Record<string, unknown>;
