import type { settings } from "../project/src/settings.stand-in.ts";

export type LogLevel = "debug" | "info" | "warning" | "error";

/** A handler's second argument. */
export type Context = {
  /** Aborts when the client cancels. Pass it to fetch and to other slow work. */
  signal: AbortSignal;
  /** Reports how far the work is, to a client that asked to be told. */
  progress(done: number, total?: number, message?: string): Promise<void>;
  /** Writes to stderr, and to a client that listens for logs. */
  log(level: LogLevel, data: unknown): Promise<void>;
  /** Reading a required setting that is missing throws an error that names it. */
  settings: typeof settings;
  /** Who signed in. There is nobody on stdio, or on a server with no sign-in. */
  caller?: Caller;
  /** Tells the clients that listen what has changed. It does so only on a stateful server. */
  announce(change: Change): void;
};

/** `id` is the access token's subject, and `claims` are all that it states. */
export type Caller = { id: string; scopes: string[]; claims: Record<string, unknown> };

export type Change = { resource: string } | { list: "tools" | "resources" | "prompts" };

export type Handler<In, Out = unknown> = (input: In, context: Context) => Out | Promise<Out>;

/** `data` and `blob` are base64. */
export type ContentBlock =
  | { type: "text"; text: string }
  | { type: "image" | "audio"; data: string; mimeType: string }
  | { type: "resource_link"; uri: string; name: string; description?: string; mimeType?: string }
  | { type: "resource"; resource: ResourceContents };

export type ResourceContents = { uri: string; mimeType?: string } & (
  { text: string } | { blob: string }
);

export type Content = { content: ContentBlock[]; isError?: boolean };

/** What a tool with no output schema returns: text, content blocks, or data to send as JSON. */
export type ToolReply = string | Content | object | number | boolean | null | void;

/** What a resource's reader returns: text, bytes, several contents, or data to send as JSON. */
export type ResourceReply = string | Uint8Array | { contents: ResourceContents[] } | object;

export type ListedResource = { uri: string; name: string; title?: string; description?: string };

export type Message = { role: "user" | "assistant"; content: string | ContentBlock };
