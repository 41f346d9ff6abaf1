import { type Reply, resultOf, wholeList } from "../adapter/ask.ts";
import { createServer, owner, type ServerDefinition } from "./dispatch.ts";
import type { Tool } from "./sdk.ts";

/** Every tool, as Askr lists it. The build calls this, so that a schema that cannot be listed fails there. */
export function listTools(definition: ServerDefinition): Promise<Tool[]> {
  const server = createServer({ ...definition, front: undefined });
  const environment = { dependencies: undefined, auth: owner(definition) };
  return wholeList(async (method, params) => {
    const request = { jsonrpc: "2.0", id: 1, method, params };
    return resultOf(
      (await server.handle(request, { ...environment, transport: "stdio" })) as Reply,
    );
  }, "tools");
}
