import type { McpServer, RegisteredTool, ServerContext } from "@modelcontextprotocol/server";
import type { Caller, Context } from "../core/context.ts";
import { CALLS, logged } from "../core/diagnostics.ts";
import { type listPlain, standardOf } from "../schema/schemas.ts";

export * from "@modelcontextprotocol/server";
export type SdkContext = ServerContext;

export function logCalls({ server }: McpServer): void {
  for (const method of CALLS)
    server.use(method, (request, context, next) =>
      logged(request, channelOf(context), () => next(request, context)),
    );
}

/** Makes a tool list its schemas as hosts take them, mend its arguments and refuse unknown ones. */
export function forHosts(tool: RegisteredTool, listSchema?: typeof listPlain): void {
  tool.update({
    paramsSchema: standardOf(tool.inputSchema, "input", listSchema),
    outputSchema: standardOf(tool.outputSchema, "output", listSchema),
  });
}

/** The parts of a handler's context that come from the SDK. */
export function channelOf({ mcpReq, http }: SdkContext): Omit<Context, "settings" | "announce"> {
  const progressToken = mcpReq._meta?.progressToken;
  return {
    signal: mcpReq.signal,
    caller: http?.authInfo?.extra?.caller as Caller | undefined,
    log: (level, data) => mcpReq.log(level, data),
    async progress(progress, total, message) {
      if (progressToken === undefined) return;
      const params = { progressToken, progress, total, message };
      await mcpReq.notify({ method: "notifications/progress", params });
    },
  };
}
